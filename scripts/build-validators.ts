// Compiles the card and config schemas with ajv, so that no run pays for compiling them.
import { writeFileSync } from "node:fs";
import { Ajv, type Options } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import type { JsonObject } from "../packages/core/src/json/value.ts";
import { cardSchema } from "../packages/core/src/spec/schema.ts";

function writeValidator(path: string, schema: JsonObject, options: Options = {}): void {
  const compact = { messages: false, inlineRefs: false, unicodeRegExp: false };
  const ajv = new Ajv({ ...options, ...compact, code: { source: true, esm: true }, strictRequired: false });
  writeFileSync(`packages/core/src/${path}.js`, standalone.default(ajv, ajv.compile(schema)));
}

writeValidator("spec/generated/validate-card", cardSchema());

// The config schema lists the rules, which import the validator that was just written.
const { configSchema } = await import("../packages/core/src/setup/config-schema.ts");
writeValidator("config/generated/validate-config", configSchema(), {
  allErrors: true,
  verbose: true,
  allowUnionTypes: true,
  keywords: ["patternErrorMessage"],
});
