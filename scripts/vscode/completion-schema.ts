import { isObject, type Json, type JsonObject } from "../../packages/core/src/json/value.ts";

const EMPTY_VALUES: Partial<Record<string, Json>> = { string: "$1", array: [], object: {} };

const mapValues = (schemas: Json | undefined): JsonObject | undefined =>
  isObject(schemas)
    ? Object.fromEntries(Object.entries(schemas).map(([name, schema]) => [name, completionSchema(schema)]))
    : undefined;

function valuesToOffer({ type, enum: choices }: JsonObject): JsonObject {
  if (choices !== undefined) return { examples: choices };
  if (type === "boolean") return { examples: [true, false] };
  const body = typeof type === "string" ? EMPTY_VALUES[type] : undefined;
  return body === undefined ? {} : { defaultSnippets: [{ body }] };
}

/**
 * A schema that completes and describes the same fields, and refuses nothing. The strict one would make VS Code repeat
 * our findings, and warn of every field of a card that is rightly in the v0.3 layout.
 */
export function completionSchema(schema: Json | undefined): JsonObject {
  if (!isObject(schema)) return {};
  const { $schema, $ref, title, description, definitions, properties, items, additionalProperties, allOf } = schema;
  const kept = {
    ...{ $schema, $ref, title, description },
    definitions: mapValues(definitions),
    properties: mapValues(properties),
    items: items && completionSchema(items),
    additionalProperties: isObject(additionalProperties) ? completionSchema(additionalProperties) : undefined,
    allOf: Array.isArray(allOf) ? allOf.map(completionSchema) : undefined,
  };
  const present = Object.entries(kept).flatMap(([key, value]) => (value === undefined ? [] : [[key, value] as const]));
  return { ...Object.fromEntries(present), ...valuesToOffer(schema) };
}
