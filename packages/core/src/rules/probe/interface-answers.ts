import { defineRule } from "../../contract/rule.ts";
import { reportProblems } from "../../probe/check-card.ts";
import type { InterfaceFault } from "../../probe/result.ts";
import { withInterface } from "../support/examples.ts";
import { exampleEndpoint, probed } from "./example-probes.ts";

export const interfaceAnswers = defineRule<InterfaceFault>({
  name: "interface-answers",
  severity: "error",
  summary: "Require each interface to answer in the binding and version that it declares.",
  why: `A client picks an interface by its binding and version, and does not try another way when the call fails. A card that says 1.0 in front of a 0.3 server, or that doubles a path, is valid and cannot be used.

The rule runs only with \`--probe\`, which asks each interface for a task that does not exist. If the answer is not "task not found", it tries the URL without the tenant or a doubled path, then the other version and the other bindings, and names the one that answers.

It also reports an agent that is down: no interface that was asked gives an A2A answer or demands a login, as with a 502, a reset connection or a time-out. And it reports a redirect, which the Python client and gRPC clients do not follow. In the examples, the server speaks only 0.3.`,
  spec: "8.3",
  messages: {
    otherVersion: `The server does not answer {{declared}} here ({{reply}}), so its clients fail on every call. It answers {{actual}}: declare "{{actualVersion}}", or serve {{version}}.`,
    otherBinding:
      "The server does not answer {{declared}} here ({{reply}}), so its clients fail on every call. It answers {{actual}}: declare that, or correct the URL.",
    otherUrl: `The server does not answer {{declared}} at this URL ({{reply}}), so its clients fail on every call. It answers at "{{actualUrl}}": give that URL.`,
    tenant: `The server has no route for the tenant "{{tenant}}" ({{reply}}), which clients add to every call. It answers without one: remove the tenant, or route it.`,
    versionRefused:
      "The server refuses {{declared}} as a version that it does not support ({{reply}}), so its clients fail on every call. Declare the version that it speaks, as Major.Minor in the server's own card too.",
    noRoute: `Nothing takes JSON-RPC at "{{url}}" ({{reply}}), so clients fail on every call. Give the URL at which the server mounts its handler.`,
    redirect:
      "{{declared}} here redirects to {{location}} ({{reply}}). The Python client and gRPC clients follow no redirect, so they fail on every call. Give the final URL.",
    noAnswer: `{{declared}} at "{{url}}" gives no A2A answer ({{reply}}), so clients fail on every call. Check that the server runs, and that this is its address.`,
  },
  examples: {
    bad: withInterface({ protocolVersion: "1.0" }),
    badFile: probed({
      task: { kind: "noSuchMethod", summary: "JSON-RPC error -32601" },
      answersAt: exampleEndpoint("0.3"),
    }),
    good: withInterface({ protocolVersion: "0.3" }),
    goodFile: probed({}, exampleEndpoint("0.3")),
  },
  check: reportProblems(({ interfaceFaults }) => interfaceFaults),
});
