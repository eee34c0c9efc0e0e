import { CLIENT_NAMES } from "../clients/names.ts";
import type { JsonObject } from "../json/value.ts";
import { MAJOR_MINOR, TARGETS } from "../spec/versions.ts";

const globs = (description: string): JsonObject => ({
  description,
  type: "array",
  items: {
    type: "string",
    pattern: "^[^!\\\\][^\\\\]*$",
    patternErrorMessage: "a glob with forward slashes and no leading !",
  },
});

/**
 * The JSON Schema of `agent-card-lint.json`, given the rules and change ids that it may name. Editors show
 * `patternErrorMessage`, and so do our own messages.
 */
export function configSchemaFor(named: readonly { name: string; summary: string }[]): JsonObject {
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "agent-card-lint configuration",
    type: "object",
    additionalProperties: false,
    properties: {
      $schema: { type: "string" },
      extends: { description: "The preset to start from.", enum: ["recommended", "all"] },
      files: { ...globs("The cards to lint, in place of the default names."), minItems: 1 },
      exclude: globs("Files and folders to leave out of a search."),
      search: {
        description: "content also finds cards in code and in any JSON file. It is the default, unless files is set.",
        enum: ["names", "content"],
      },
      target: { description: "The layout that cards are held to.", enum: [...TARGETS] },
      migrateTo: {
        description: "The A2A version that the server speaks, which a migration writes into each interface.",
        type: "string",
        pattern: MAJOR_MINOR.source,
        patternErrorMessage: 'a Major.Minor version, such as "1.0"',
      },
      clients: {
        description: "The clients that must be able to use the cards.",
        type: "array",
        items: { enum: [...CLIENT_NAMES] },
      },
      jwks: {
        description: "The path of the JSON Web Key Set that verifies signatures.",
        type: ["string", "object"],
        pattern: "\\S",
        patternErrorMessage: "a path, not blank",
      },
      ownFields: {
        description: "Keys of your own that no-unknown-fields accepts, in any object of a card.",
        type: "array",
        items: { type: "string", pattern: "^[^/]", patternErrorMessage: 'a key such as "author", not a pointer' },
      },
      rules: {
        description: "A level for each rule or change id that departs from its default.",
        type: "object",
        additionalProperties: false,
        properties: Object.fromEntries(named.map(({ name, summary }) => [name, { description: summary }])),
        // Stated once for all: ajv would write the code again for each name.
        allOf: [{ additionalProperties: { enum: ["off", "warn", "warning", "error"] } }],
      },
      ignore: {
        description: "Findings to suppress, each with the reason.",
        type: "array",
        items: {
          type: "object",
          additionalProperties: false,
          required: ["rule", "reason"],
          properties: {
            rule: { enum: named.map(({ name }) => name) },
            files: { ...globs("The files that the entry applies to."), minItems: 1 },
            pointer: {
              description: "A JSON pointer. * is any key or index, and a skill may be named by its id.",
              type: "string",
              pattern: "^(/|$)",
              patternErrorMessage: 'a JSON pointer, which starts with "/"',
            },
            reason: { type: "string", pattern: "\\S", patternErrorMessage: "a reason, not blank" },
          },
        },
      },
    },
  };
}
