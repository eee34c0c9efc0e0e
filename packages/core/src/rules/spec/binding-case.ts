import { defineRule } from "../../contract/rule.ts";
import { set } from "../../edit/edits.ts";
import { coreBinding } from "../../spec/bindings.ts";
import { withInterface } from "../support/examples.ts";

export const bindingCase = defineRule({
  name: "binding-case",
  severity: "error",
  summary: "Require the core bindings to be spelled `JSONRPC`, `HTTP+JSON` and `GRPC`.",
  why: "A client picks an interface by comparing its binding with those that it supports. Most compare exactly, and none ignores punctuation.",
  spec: "4.4.6",
  repair: "fix",
  messages: {
    misspelled: `Binding "{{binding}}" must be spelled "{{right}}". The Python, Go and Java clients compare it exactly and will find no transport.`,
  },
  examples: { bad: withInterface({ protocolBinding: "jsonrpc" }), good: withInterface({ protocolBinding: "JSONRPC" }) },
  check({ card, report }) {
    for (const at of card.bindings) {
      const right = coreBinding(at.value);
      if (right === undefined || right === at.value) continue;
      report({ messageId: "misspelled", data: { binding: at.value, right }, at, fix: [set(at, right)] });
    }
  },
});
