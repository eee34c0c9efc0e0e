import { defineRule, type Problem } from "../../contract/rule.ts";
import { rename, set, suggest } from "../../edit/edits.ts";
import type { Located } from "../../json/located.ts";
import { isUri } from "../../model/address.ts";
import { isBlank, type Entity } from "../../model/entity.ts";
import { isMisspelled } from "../../model/misnamed-keys.ts";
import { nearMiss } from "../../text/nearest.ts";
import { placeholderInUrl } from "../../text/placeholder.ts";
import { quotedList } from "../../text/words.ts";
import { findRepeats } from "../../util/repeats.ts";
import { intendedExtensionUri, paramsOfExtension, type ExtensionParam } from "../support/known-extensions.ts";

const messages = {
  missing: `The extension has no "uri", so no client can ask for it. Add the URI that identifies it.`,
  notUri: `"{{uri}}" is not a URI, so it may clash with another extension's name. Use the extension's https: or urn: identifier.`,
  duplicate: `The extension "{{uri}}" is already declared at {{first}}, and clients may read either. Merge the two.`,
  nearMiss: `"{{uri}}" is close to the known extension {{meant}}. Clients compare URIs exactly, so they will not turn it on. If you mean that one, use its URI here and in the server.`,
  missingParam: `This extension requires "{{name}}" in its "params", so clients cannot tell what the agent does in it. List one or more of {{choices}}.`,
  misspelledParam: `This extension has no parameter "{{key}}", so clients ignore it. Write "{{name}}".`,
  paramType: `"{{name}}" must be {{expected}} in this extension, or clients cannot read it. Give it that type.`,
  unknownChoice: `"{{value}}" is not one of this extension's "{{name}}", so clients will not recognise it. Use {{choices}}.`,
};

type ExtensionProblem = Problem<keyof typeof messages>;

function checkUri(at: Located<string>): ExtensionProblem[] {
  const uri = at.value;
  if (placeholderInUrl(uri) !== undefined) return [];
  const meant = intendedExtensionUri(uri);
  if (meant === undefined) return isUri(uri) ? [] : [{ messageId: "notUri", data: { uri }, at }];
  return [{ messageId: "nearMiss", data: { uri, meant }, at, suggestions: [suggest(`Use ${meant}.`, set(at, meant))] }];
}

function checkChoice(at: Located<string>, name: string, choices: readonly string[]): ExtensionProblem[] {
  if (choices.includes(at.value)) return [];
  const meant = nearMiss(at.value, choices);
  const data = { value: at.value, name, choices: quotedList(choices, "or") };
  const suggestions = meant === undefined ? [] : [suggest(`Use "${meant}".`, set(at, meant))];
  return [{ messageId: "unknownChoice", data, at, suggestions }];
}

function checkValue(at: Located, name: string, { type, choices }: ExtensionParam): ExtensionProblem[] {
  const mistyped = (node: Located, expected: string): ExtensionProblem[] => [
    { messageId: "paramType", data: { name, expected }, at: node },
  ];
  if (type === "boolean") return at.isBoolean() ? [] : mistyped(at, "true or false");
  if (!at.isList()) return mistyped(at, "a list of strings");
  return at.elements.flatMap((element) => {
    if (!element.isString()) return mistyped(element, "a list of strings");
    return choices ? checkChoice(element, name, choices) : [];
  });
}

function checkParam(
  extension: Entity<"extension">,
  uri: Located,
  name: string,
  param: ExtensionParam,
): ExtensionProblem[] {
  const params = extension.field("params");
  // `valid-types` reports `params` that are no object.
  if (params && !params.isObject()) return [];
  const value = params?.member(name);
  const isEmptyList = value?.isList() === true && value.elements.length === 0;
  if (value && !isEmptyList) return checkValue(value, name, param);

  const misspelled = value ? undefined : params?.members.find((member) => nearMiss(member.name, [name]));
  if (misspelled) {
    const data = { key: misspelled.name, name };
    const suggestions = [suggest(`Rename it to "${name}".`, rename(misspelled, name))];
    return [{ messageId: "misspelledParam", data, at: misspelled, mark: "key", suggestions }];
  }
  const data = { name, choices: quotedList(param.choices ?? [], "or") };
  return param.isRequired ? [{ messageId: "missingParam", data, at: uri }] : [];
}

function checkExtension(extension: Entity<"extension">, uri: Located<string>): ExtensionProblem[] {
  const params = Object.entries(paramsOfExtension(uri.value) ?? {});
  return [...checkUri(uri), ...params.flatMap(([name, param]) => checkParam(extension, uri, name, param))];
}

export const validExtension = defineRule({
  name: "valid-extension",
  severity: "warning",
  summary: "Require each extension to have a URI of its own, and a well-known one to be declared correctly.",
  why: `A client turns an extension on by sending its URI, so one without a URI can never be used, and nor can one whose URI is slightly off.

The rule knows the URIs of AP2, x402, A2UI, UCP, Google ADK, and the media type schemas and OID4VP extensions, and accepts later versions of them. It checks AP2's \`roles\`, and A2UI's \`supportedCatalogIds\` and \`acceptsInlineCatalogs\`. A correction is only suggested, because the server's code compares the same strings.`,
  spec: "4.4.4",
  repair: "suggest",
  messages,
  examples: {
    bad: { capabilities: { extensions: [{ uri: "https://github.com/google-a2a/x402-a2a/v0.1" }] } },
    good: { capabilities: { extensions: [{ uri: "https://github.com/google-a2a/a2a-x402/v0.1" }] } },
  },
  assumes: { missingParam: ["../params/**"] },
  check({ card, report }) {
    for (const extension of card.extensions) {
      // A null is left to `no-null-fields`.
      const uri = extension.member("uri");
      if (!uri || isBlank(uri)) {
        // v0.3 requires the field, so there `required-fields` owns it.
        const hasOtherOwner = card.target === "0.3" || isMisspelled(extension, "uri");
        if (!hasOtherOwner) report({ messageId: "missing", at: extension.node, mark: "key" });
      } else if (uri.isString()) {
        for (const problem of checkExtension(extension, uri)) report(problem);
      }
    }
    const uris = card.extensions.flatMap((extension) => extension.text("uri") ?? []);
    for (const { repeat, first } of findRepeats(uris, ({ value }) => value)) {
      report({ messageId: "duplicate", data: { uri: repeat.value, first: first.pointer }, at: repeat });
    }
  },
});
