using A2A;

var host = Environment.GetEnvironmentVariable("HOST");

var card = new AgentCard
{
    Name = "Tide Times",
    Description = "Gives high and low water for a harbour.",
    Version = "1.0.0",
    SupportedInterfaces =
    [
        new AgentInterface
        {
            Url = $"https://{host}/a2a",
            ProtocolBinding = "jsonrpc",
            ProtocolVersion = "1.0",
        },
    ],
    Capabilities = new() { Streaming = true },
    DefaultInputModes = ["text"],
    DefaultOutputModes = ["text/plain"],
    Skills =
    [
        new AgentSkill
        {
            Id = "next-tides",
            Name = "Next tides",
            Description = "Lists the next tides at a named harbour.",
            Tags = ["tides"],
        },
    ],
};
