import { UserError, type Analysis, type CardFile, type Config, type Settings } from "@agent-card-lint/core";
import { credentialsIn } from "./echoes.ts";
import { parseHeaders, type Header } from "./headers.ts";
import type { OptionNames, RemoteOptions } from "./options.ts";
import { parseOrigins } from "./origins.ts";
import type { FetchedCard } from "./served/index.ts";

/** Network access for the CLI and the Action. The code that opens sockets is loaded on first use. */
export class Remote {
  readonly headers: Header[];
  readonly #origins: string[];
  readonly #probes: boolean;

  /** Throws a `UserError` for an option that is malformed. */
  constructor(
    { headers = [], probe = false, origins = [] }: RemoteOptions,
    private readonly names: OptionNames,
  ) {
    if (!probe && origins.length > 0) {
      throw new UserError(`Give ${names.probe} too: ${names.origins} only lists the origins that a probe may call.`);
    }
    this.headers = parseHeaders(headers, names.headers);
    this.#origins = parseOrigins(origins, names.origins);
    this.#probes = probe;
  }

  /** What a host should mask in its log: each header's value, and the credentials inside it. */
  get secrets(): string[] {
    return [...new Set(this.headers.flatMap((header) => [header[1], ...credentialsIn(header)]))];
  }

  /** The card that a URL stands for. Throws a `UserError` if there is none. */
  async fetchCard(url: URL, target: Config["target"]): Promise<FetchedCard> {
    const { fetchCard } = await import("./served/index.ts");
    return fetchCard(url, { headers: this.headers, headersName: this.names.headers, target });
  }

  /** A file's analysis with what the running agent's answers add, if the user asked for a probe. */
  async probe(analysis: Analysis, settings: Settings, file: CardFile): Promise<Analysis> {
    if (!this.#probes) return analysis;
    const { probeFile } = await import("./probe/index.ts");
    return probeFile(analysis, settings, file, { headers: this.headers, origins: this.#origins, names: this.names });
  }
}
