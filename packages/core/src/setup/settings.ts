import { settingsFor } from "../config/settings.ts";
import type { Config } from "../contract/config.ts";
import type { Settings } from "../contract/settings.ts";
import type { Json } from "../json/value.ts";
import { RULES } from "../rules/index.ts";

/** The settings for the product's own rules. `readKeys` gives the content of the file that `jwks` names. */
export const resolveSettings = (config: Config, readKeys?: (path: string) => Json): Settings =>
  settingsFor(RULES, config, readKeys);
