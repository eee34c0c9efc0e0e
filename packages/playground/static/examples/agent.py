from a2a.types import AgentCapabilities, AgentCard
from a2a.types import AgentInterface, AgentSkill

BASE_URL = "https://tides.example.com"

next_tides = AgentSkill(
    id="next-tides",
    name="Next tides",
    description="Lists the next tides at a named harbour.",
    tags=["tides"],
)

card = AgentCard(
    name="Tide Times",
    description="Gives high and low water for a harbour.",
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
    skills=[next_tides],
)
