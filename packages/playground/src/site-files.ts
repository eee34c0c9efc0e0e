// The page's only requests: its own examples and grammars.
import type { WasmSource } from "@agent-card-lint/core";

async function fetchSiteFile(path: string): Promise<Response> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} could not be loaded (HTTP ${response.status})`);
  return response;
}

export const fetchExample = async (extension: string): Promise<string> =>
  (await fetchSiteFile(`examples/agent.${extension}`)).text();

export const fetchWasm: WasmSource = async (name) => {
  const { body } = await fetchSiteFile(`wasm/${name}.bin`);
  return new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
};
