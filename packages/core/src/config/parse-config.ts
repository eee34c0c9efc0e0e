import type { Config } from "../contract/config.ts";
import { validate } from "./generated/validate-config.js";
import type { Source } from "../json/document.ts";
import { parseStrictJson } from "../json/strict.ts";
import { UserError } from "../user-error.ts";
import { describeSchemaError } from "./schema-error.ts";

/** Refuses anything but a valid config. `origin` names it in the message. */
export function checkConfig(value: unknown, origin: string): Config {
  if (validate(value)) return value;
  // A misspelled key also leaves a required one missing, and is the more useful of the two to name.
  const errors = validate.errors ?? [];
  const error = errors.find(({ keyword }) => keyword === "additionalProperties") ?? errors[0];
  throw new UserError(`${origin}: ${error ? describeSchemaError(error) : "the config is not valid."}`);
}

export const parseConfig = (source: Source, origin: string): Config =>
  checkConfig(parseStrictJson(source, origin), origin);
