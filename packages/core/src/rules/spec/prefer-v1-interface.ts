import { defineRule, type CardContext } from "../../contract/rule.ts";
import { set, suggest } from "../../edit/edits.ts";
import type { Located } from "../../json/located.ts";
import { findOldSdk } from "../../migrate/default-target.ts";
import { planRestoration } from "../../migrate/restoration.ts";
import { suggestUpgrade } from "../../migrate/upgrade.ts";
import { needsRaising, raiseVersions } from "../../migrate/versions.ts";
import { saysV1 } from "../../model/card.ts";
import { isBeforeV1, isV1 } from "../../model/interfaces.ts";
import { describeSdk } from "../../sdk/project-sdk.ts";
import { exampleInterface } from "../support/examples.ts";

const OLD = exampleInterface({ protocolVersion: "0.3" });
const RELEASED = ["0.1", "0.2", "0.3", "1.0"];

const VERSIONS = ["/supportedInterfaces/*/protocolVersion"];
const BINDINGS = ["/supportedInterfaces/*/protocolBinding"];

const messages = {
  none: `No interface speaks A2A 1.x, so clients that only speak v1.0 cannot call the agent. Once the server speaks it, run with --fix --migrate-to 1.0 (the setting "migrateTo").`,
  oldSdk: `The project has {{sdk}}, so the card keeps its v0.3 layout, and clients that only speak v1.0 cannot call the agent. Once the server runs a 1.x SDK, run with --fix --migrate-to 1.0.`,
  tooNew: `The card says {{version}}, but the project has {{sdk}}, which does not speak it. Clients that trust the card will send requests that the server rejects. Write "0.3.0".`,
  stranded: `The card offers only A2A {{version}} and has no top-level "url", so neither v0.3 clients nor clients that only speak v1.0 can use it. If the server speaks 1.0, run with --fix --migrate-to 1.0. If it does not, run with --fix --target dual.`,
  migrateTo: `This interface says {{version}}, and "migrateTo" says that the server speaks {{migrateTo}}. Clients that only speak v1.0 cannot call the agent until the card says so too.`,
  unreleased: `"{{version}}" is not a released version of A2A, so clients that match versions pass over this interface. Write the protocol's version, "1.0" or "0.3"; the agent's own belongs in "version".`,
  order: `This {{version}} interface comes before the 1.x one of its binding. The .NET and Java clients take the first and speak 1.0 to it, so list the 1.x interface first.`,
};

type InterfaceContext = CardContext<keyof typeof messages>;

/** Old endpoints share the top-level version, which counts once. */
function findUnreleased({ card, settings }: InterfaceContext): Located<string>[] {
  const found = new Map<string, Located<string>>();
  for (const { version, declaredVersion } of card.interfaces.concat(card.oldInterfaces)) {
    const isKnown = version === undefined || version === settings.migrateTo || RELEASED.includes(version);
    if (!isKnown && declaredVersion) found.set(declaredVersion.pointer, declaredVersion);
  }
  return [...found.values()];
}

function checkOnlyOld(context: InterfaceContext): void {
  const { card, settings, report } = context;
  const { migrateTo } = settings;
  const first = card.interfaces.find(isBeforeV1);
  if (!first) return;
  const { declaredVersion: at, version = "" } = first;
  if (needsRaising(card, migrateTo)) {
    report({ messageId: "migrateTo", data: { version, migrateTo }, at, fix: raiseVersions(card, migrateTo) });
    return;
  }
  if (!card.interfaces.every(isBeforeV1)) return;

  const suggestions = [{ description: "The server speaks 1.0: say so.", edits: raiseVersions(card, "1.0") }];
  const oldSdk = findOldSdk(context);
  if (oldSdk) report({ messageId: "oldSdk", data: { sdk: describeSdk(oldSdk) }, at });
  else if (card.target === "dual" && !settings.target) {
    report({ messageId: "none", at, suggestions: suggestUpgrade(context) });
  } else if (card.root.field("url") || card.target === "dual") report({ messageId: "none", at, suggestions });
  else {
    const { fix: edits } = planRestoration(card);
    if (edits)
      suggestions.push({ description: `The server speaks ${version}: add the fields of v0.3 clients.`, edits });
    report({ messageId: "stranded", data: { version }, at, suggestions });
  }
}

/** The one reminder for a JSON card that SDK 0.x holds to v0.3. Code follows its SDK, and is told when that changes. */
function checkOldLayout(context: InterfaceContext): void {
  const { card, unknowns, report } = context;
  const oldSdk = findOldSdk(context);
  // Of a card that the SDK builds, a claim of 1.x is `sdk-usage`'s to report.
  if (!oldSdk || context.oldSdk !== undefined) return;
  const sdk = describeSdk(oldSdk);
  const declared = card.root.text("protocolVersion");
  if (declared && saysV1(card)) {
    const suggestions = [suggest(`Use "0.3.0".`, set(declared, "0.3.0"))];
    report({ messageId: "tooNew", data: { sdk, version: declared.value }, at: declared, suggestions });
  } else if (!unknowns) {
    report({ messageId: "oldSdk", data: { sdk }, at: card.root.member("url") ?? card.root.node, mark: "key" });
  }
}

function checkOrder({ card: { interfaces }, report }: InterfaceContext): void {
  const firstV1 = new Map(
    interfaces
      .filter(isV1)
      .toReversed()
      .map(({ binding, node }) => [binding, node]),
  );
  for (const listed of interfaces.filter(isBeforeV1)) {
    const { node, binding, version = "", declaredVersion } = listed;
    const later = binding === undefined ? undefined : firstV1.get(binding);
    if (!later || later.key < node.key) continue;
    const swap = suggest("Swap it with the 1.x interface.", set(node, later), set(later, node));
    report({ messageId: "order", data: { version }, at: declaredVersion, suggestions: [swap] });
  }
}

export const preferV1Interface = defineRule({
  name: "prefer-v1-interface",
  severity: "warning",
  summary: "Require a 1.x interface, listed before the 0.x ones of its binding, and only released versions.",
  why: `Clients that only speak v1.0 cannot call a server that speaks 0.3, whatever layout its card has. This rule is the reminder to upgrade the server. Given \`migrateTo\`, the fix raises the version. See [Migrating from v0.3](../migrating.md).

Once both versions are served, order matters: the .NET and Java clients take the first interface of a binding, and speak 1.0 to it whatever its version. For a stated target of \`0.3\`, the rule reports only a version that was never released.`,
  spec: "8.3",
  repair: "fix",
  messages,
  examples: {
    bad: { supportedInterfaces: [OLD] },
    good: { supportedInterfaces: [exampleInterface()] },
    options: { migrateTo: "1.0" },
  },
  assumes: { none: VERSIONS, oldSdk: VERSIONS, stranded: [...VERSIONS, "/url"], migrateTo: VERSIONS, order: BINDINGS },
  check(context) {
    const { card, report } = context;
    const unreleased = findUnreleased(context);
    for (const at of unreleased) {
      const suggestions = ["1.0", "0.3"].map((released) => suggest(`Use "${released}".`, set(at, released)));
      report({ messageId: "unreleased", data: { version: at.value }, at, suggestions });
    }
    if (card.target === "0.3" && unreleased.length === 0) checkOldLayout(context);
    if (card.target === "0.3" || !card.interfaces.some(isBeforeV1)) return;
    if (card.interfaces.some(isV1)) checkOrder(context);
    else if (unreleased.length === 0) checkOnlyOld(context);
  },
});
