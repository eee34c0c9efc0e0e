import { isEmpty } from "../json/value.ts";
import type { Entity } from "../model/entity.ts";
import { siteOf, type ComparisonContext } from "./context.ts";
import { compareDetails, fieldsBesides } from "./details.ts";
import { pairByContent } from "./pair-up.ts";
import { fingerprint, isOn } from "./values.ts";

type Extension = Entity<"extension">;

const uriOf = (extension: Extension): string => extension.text("uri")?.value ?? "";
const isRequired = (extension: Extension): boolean => isOn(extension.field("required"));

function paramsOf(extension: Extension): string {
  const params = extension.field("params")?.value ?? null;
  return isEmpty(params) ? "" : fingerprint(params);
}

function reportRequired({ report }: ComparisonContext, extension: Extension): void {
  report({
    id: "extension-required",
    message: `Extension "{{uri}}" is now required. Clients that do not activate it will be refused.`,
    data: { uri: uriOf(extension) },
    at: extension.field("required") ?? extension.node,
  });
}

function compareExtension(context: ComparisonContext, old: Extension, current: Extension): void {
  const data = { uri: uriOf(current) };
  const placeOfField = (name: "required" | "params") => siteOf(old.field(name), current.field(name), current.node);
  if (!isRequired(old) && isRequired(current)) reportRequired(context, current);
  if (isRequired(old) && !isRequired(current)) {
    const message = `Extension "{{uri}}" is no longer required.`;
    context.report({ id: "extension-optional", message, data, ...placeOfField("required") });
  }
  if (paramsOf(old) !== paramsOf(current)) {
    const message = `The "params" of extension "{{uri}}" changed. Clients that use the extension may depend on them.`;
    context.report({ id: "extension-params-changed", message, data, ...placeOfField("params") });
  }
  compareDetails(
    context,
    `extension "${data.uri}"`,
    [old, current],
    fieldsBesides("extension", ["uri", "required", "params"]),
  );
}

export function compareExtensions(context: ComparisonContext): void {
  const { before, after, report } = context;
  const contentOf = ({ node }: Extension) => node.value;
  const { pairs, removed, added } = pairByContent(before.extensions, after.extensions, contentOf, uriOf);
  const near = after.capabilities?.field("extensions") ?? (after.capabilities ?? after.root).node;
  for (const extension of removed) {
    const message = `Extension "{{uri}}" was removed. Clients that rely on it will have to do without.`;
    report({ id: "extension-removed", message, data: { uri: uriOf(extension) }, at: extension.node, near });
  }
  for (const extension of added) {
    const message = `Optional extension "{{uri}}" was added.`;
    if (isRequired(extension)) reportRequired(context, extension);
    else report({ id: "extension-added", message, data: { uri: uriOf(extension) }, at: extension.node });
  }
  for (const [old, current] of pairs) compareExtension(context, old, current);
}
