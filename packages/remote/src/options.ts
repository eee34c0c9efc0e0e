/** What the user asked for. None of it may come from the config, since whoever can edit a card can usually edit that too. */
export interface RemoteOptions {
  /** Each as `NAME: VALUE`. */
  headers?: readonly string[];
  probe?: boolean;
  /** What a probe may call, besides the origin of a served card. */
  origins?: readonly string[];
}

/** What a host's messages call each option, such as `--header`. */
export type OptionNames = Record<keyof RemoteOptions, string>;
