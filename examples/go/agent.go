package main

import "github.com/a2aproject/a2a-go/v2/a2a"

const baseURL = "https://tides.example.com"

var card = &a2a.AgentCard{
	Name:        "Tide Times",
	Description: "Gives high and low water for a harbour.",
	Version:     "1.0.0",
	SupportedInterfaces: []*a2a.AgentInterface{{
		URL:             baseURL + "/a2a",
		ProtocolBinding: "jsonrpc",
		ProtocolVersion: "1.0",
	}},
	Capabilities:       a2a.AgentCapabilities{Streaming: true},
	DefaultInputModes:  []string{"text"},
	DefaultOutputModes: []string{"text/plain"},
	Skills: []a2a.AgentSkill{{
		ID:          "next-tides",
		Name:        "Next tides",
		Description: "Lists the next tides at a named harbour.",
		Tags:        []string{"tides"},
	}},
}
