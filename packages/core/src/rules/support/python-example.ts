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

export const OLD_ENDPOINT = `url="https://parcels.example.com/a2a"`;
export const NEW_ENDPOINT = "supported_interfaces=load_interfaces()";

/** `server.py`, beside a `requirements.txt` of one line. */
export function requiring(requirement: string): CardFile {
  const read = (path: string) => (path === "requirements.txt" ? requirement : undefined);
  const files = { list: (folder: string) => (folder === "" ? ["requirements.txt", "server.py"] : []), read };
  return { path: "server.py", repository: { files, path: "server.py" } };
}
