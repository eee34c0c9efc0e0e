import parseSemver from "semver/functions/parse.js";
import { defineRule } from "../../contract/rule.ts";
import { placeholderIn } from "../../text/placeholder.ts";

export const semverVersion = defineRule({
  name: "semver-version",
  severity: "warning",
  isAdvice: true,
  summary: "Require the agent's `version` to follow Semantic Versioning.",
  why: "The specification allows any form. With Major.Minor.Patch, callers can tell a breaking release from a compatible one.",
  spec: "4.4.1",
  messages: {
    notSemver: `Version "{{version}}" is not Major.Minor.Patch, so callers cannot tell whether a release breaks them. Write it like "1.4.0".`,
  },
  examples: { bad: { version: "latest" }, good: { version: "1.4.0" } },
  check({ card, report }) {
    const at = card.root.text("version");
    if (!at || placeholderIn(at.value) !== undefined) return;
    // The library also accepts a leading "v" and white space.
    const isSemver = parseSemver(at.value)?.version === at.value.split("+")[0];
    if (!isSemver) report({ messageId: "notSemver", data: { version: at.value }, at });
  },
});
