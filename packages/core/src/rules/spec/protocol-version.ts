import { defineRule } from "../../contract/rule.ts";
import { rename, set, suggest } from "../../edit/edits.ts";
import type { Located } from "../../json/located.ts";
import { majorMinor } from "../../spec/versions.ts";
import { withInterface } from "../support/examples.ts";

const RELEASED = ["1.0", "0.3"];

export const protocolVersion = defineRule({
  name: "protocol-version",
  severity: "error",
  summary: "Require an interface's `protocolVersion` to be Major.Minor.",
  why: `Clients and gateways choose an interface by its version, and some compare it as text: given \`"1.0.0"\`, the JavaScript and Python clients prefer a 0.3 interface, and the Bifrost gateway finds none.

The fix drops a patch number and a leading \`v\`. The top-level field of v0.3 may have a patch number.`,
  spec: "3.6",
  repair: "fix",
  messages: {
    spelling: `Version "{{version}}" must be written "{{right}}". Clients that compare it as text will pass over this interface.`,
    unreadable: `"{{version}}" is not an A2A version, so clients cannot tell what the agent speaks. Write the protocol's Major.Minor, as "protocolVersion": "1.0" or "0.3".`,
  },
  examples: { bad: withInterface({ protocolVersion: "1.0.0" }), good: withInterface({ protocolVersion: "1.0" }) },
  check({ card, report }) {
    const checkVersion = (at: Located<string> | undefined, allowsPatch: boolean) => {
      if (!at) return;
      const version = at.value;
      const shortest = majorMinor(version);
      const right = shortest && allowsPatch ? version.replace(/^v/i, "") : shortest;
      if (right === undefined) {
        const respelling = at.name === "protocolVersion" ? [] : [rename(at, "protocolVersion")];
        const suggestions = RELEASED.map((released) => suggest(`Use "${released}".`, ...respelling, set(at, released)));
        report({ messageId: "unreadable", data: { version }, at, suggestions });
      } else if (version !== right) {
        report({ messageId: "spelling", data: { version, right }, at, fix: [set(at, right)] });
      }
    };
    checkVersion(card.root.text("protocolVersion"), true);
    for (const { entity } of card.oldInterfaces) checkVersion(entity?.text("protocolVersion"), true);
    for (const { declaredVersion } of card.interfaces) checkVersion(declaredVersion, false);
  },
});
