"""The card of an agent on the Python SDK 1.x. Its address is known only at run time."""

import os

from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill

BASE_URL = os.environ["BASE_URL"]

forecast = AgentSkill(
    id="forecast",
    name="Forecast the tide",
    description="Gives the next high and low water at a harbour.",
    tags=["tides"],
)

card = AgentCard(
    name="Tide Agent",
    description="Forecasts tides.",
    version="1.0.0",
    supported_interfaces=[
        AgentInterface(
            url=f"{BASE_URL}/a2a",
            protocol_binding="jsonrpc",
            protocol_version="1.0",
        )
    ],
    capabilities=AgentCapabilities(streaming=True),
    default_input_modes=["text"],
    default_output_modes=["text/plain"],
    skills=[forecast],
)
