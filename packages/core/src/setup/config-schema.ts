import { CHANGE_KINDS } from "../compare/change-kinds.ts";
import { configSchemaFor } from "../config/schema.ts";
import type { JsonObject } from "../json/value.ts";
import { RULES } from "../rules/index.ts";

export const configSchema = (): JsonObject =>
  configSchemaFor([...RULES, ...CHANGE_KINDS.map(({ id, summary }) => ({ name: id, summary }))]);
