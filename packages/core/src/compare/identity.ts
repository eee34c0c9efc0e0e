import { isSameJson } from "../json/value.ts";
import type { Bump } from "./change-kinds.ts";
import { knows, siteOf, type ComparisonContext, type Side } from "./context.ts";
import { compareDetails, fieldsBesides } from "./details.ts";
import { normalUrl, textOf } from "./values.ts";

function compareProvider(context: ComparisonContext): void {
  const { before, after, report } = context;
  const details = fieldsBesides("provider", ["organization", "url"]);
  for (const name of ["organization", "url"] as const) {
    const old = before.provider?.text(name);
    const current = after.provider?.text(name);
    if (!old) details.push(name);
    if (!old || (current && normalUrl(old.value) === normalUrl(current.value))) continue;
    report({
      id: "provider-changed",
      message: current
        ? `The provider's {{name}} changed from "{{old}}" to "{{current}}". Registries and callers that trust the agent by its provider may refuse it.`
        : `The card no longer gives the provider's {{name}}, "{{old}}". Registries and callers that trust the agent by its provider may refuse it.`,
      data: { name, old: old.value, current: current?.value ?? "" },
      ...siteOf(old, current, (after.provider ?? after.root).node),
    });
    return;
  }
  compareDetails(context, "the provider", [before.provider, after.provider], details);
}

function compareSignatures({ before, after, report }: ComparisonContext): void {
  const old = before.root.field("signatures");
  const current = after.root.field("signatures");
  const site = siteOf(old, current, after.root.node);
  if (before.isSigned && !after.isSigned) {
    const message = "The card is no longer signed. Clients that verify signatures will refuse it.";
    report({ id: "signatures-removed", message, ...site });
  } else if (after.isSigned && !isSameJson(old?.value, current?.value)) {
    const message = before.isSigned ? "The card has other signatures." : "The card is now signed.";
    report({ id: "signatures-changed", message, ...site });
  }
}

/** Compares the name, description, links, provider and signatures. */
export function compareIdentity(context: ComparisonContext): void {
  const fields = fieldsBesides("card", [
    "supportedInterfaces",
    "provider",
    "version",
    "capabilities",
    "securitySchemes",
    "securityRequirements",
    "defaultInputModes",
    "defaultOutputModes",
    "skills",
    "signatures",
  ]);
  compareDetails(context, "the card", [context.before.root, context.after.root], fields);
  compareProvider(context);
  compareSignatures(context);
}

/** `bump` is what the other changes call for. */
export function compareVersions({ before, after, report }: ComparisonContext, bump: Bump): void {
  if (![before, after].every((side) => knows(side, ["/version"]))) return;
  const versionOf = (side: Side) => textOf(side.root.field("version"), side);
  const [old, current] = [versionOf(before), versionOf(after)];
  const site = siteOf(before.root.field("version"), after.root.field("version"), after.root.node);
  if (old !== current) {
    const data = { old: old ?? "", current: current ?? "" };
    report({ id: "version-changed", message: `The version changed from "{{old}}" to "{{current}}".`, data, ...site });
  } else if (current !== undefined && bump !== "none") {
    report({
      id: "version-unchanged",
      message: `The content changed, but the version is still "{{current}}", so callers that cache by version will not notice. Raise its {{bump}} number.`,
      data: { current, bump },
      ...site,
    });
  }
}
