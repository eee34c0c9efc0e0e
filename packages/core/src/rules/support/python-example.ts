import type { CardFile } from "../../contract/card-file.ts";

/** A card for the Python SDK. `endpoint` is the keyword argument that says where the agent is called. */
export const pythonCard = (endpoint: string): string => `from a2a import types

card = types.AgentCard(
    name="Parcel Agent",
    description="Tracks parcels and books deliveries.",
    ${endpoint},
    version="1.0.0",
    capabilities=types.AgentCapabilities(streaming=True),
    default_input_modes=["text/plain"],
    default_output_modes=["text/plain"],
    skills=load_skills(),
)
`;

/** A card with the server that serves it. Each option is Python code. */
export const pythonServer = ({
  url = `os.environ["PUBLIC_URL"]`,
  capabilities = "streaming=True",
}): string => `import os

import uvicorn
from a2a import types
from a2a.server import request_handlers, routes, tasks
from starlette.applications import Starlette

host = os.getenv("HOST", "0.0.0.0")
card = types.AgentCard(
    name="Parcel Agent",
    description="Tracks parcels and books deliveries.",
    supported_interfaces=[
        types.AgentInterface(url=${url}, protocol_binding="JSONRPC", protocol_version="1.0")
    ],
    version="1.0.0",
    capabilities=types.AgentCapabilities(${capabilities}),
    default_input_modes=["text/plain"],
    default_output_modes=["text/plain"],
    skills=load_skills(),
)
handler = request_handlers.DefaultRequestHandler(ParcelExecutor(), tasks.InMemoryTaskStore(), card)
app = Starlette(routes=routes.create_agent_card_routes(card) + routes.create_jsonrpc_routes(handler, "/"))
uvicorn.run(app, host=host, port=9999)
`;

export const OLD_ENDPOINT = `url="https://parcels.example.com/a2a"`;
export const NEW_ENDPOINT = "supported_interfaces=load_interfaces()";

/** `server.py`, beside a `requirements.txt` of one line. */
export function requiring(requirement: string): CardFile {
  const read = (path: string) => (path === "requirements.txt" ? requirement : undefined);
  const files = { list: (folder: string) => (folder === "" ? ["requirements.txt", "server.py"] : []), read };
  return { path: "server.py", repository: { files, path: "server.py" } };
}
