export const CORE_BINDINGS = ["JSONRPC", "HTTP+JSON", "GRPC"] as const;
export type CoreBinding = (typeof CORE_BINDINGS)[number];

/** What v0.3 assumes where `preferredTransport` is absent. */
export const DEFAULT_BINDING = "JSONRPC";

/** The URI of the experimental WebSocket binding. */
export const WEBSOCKET_BINDING = "https://a2a-protocol.org/bindings/experimental-websocket/v1";

const bare = (binding: string): string => binding.replace(/[-_+/. ]/g, "").toUpperCase();
const BY_BARE_NAME = new Map(CORE_BINDINGS.map((binding) => [bare(binding), binding]));

/** The core binding that a name means, whatever its case and punctuation. */
export function coreBinding(name: string): CoreBinding | undefined {
  return CORE_BINDINGS.find((binding) => binding === name) ?? BY_BARE_NAME.get(bare(name));
}

export const normalBinding = (name: string): string => coreBinding(name) ?? name;
