import type { Unknowns } from "../contract/front-end.ts";
import { endpointKey, type Probes } from "../contract/probe.ts";
import type { CardContext, Problem } from "../contract/rule.ts";
import type { Card } from "../model/card.ts";
import { listed } from "../text/words.ts";
import { groupBy } from "../util/group-by.ts";
import { declaredInterfaces, type DeclaredInterface } from "./claims.ts";
import { checkAuthentication } from "./check-authentication.ts";
import { checkCapabilities } from "./check-capabilities.ts";
import { checkInterface, showsAgent } from "./check-interface.ts";
import { InterfaceResult } from "./result.ts";
import { atKnownPlace } from "./unknowns.ts";

function observationOf(one: DeclaredInterface, probes: Probes) {
  if ("notProbed" in one) return one;
  const observation = probes.get(endpointKey(one.endpoint)) ?? {
    notProbed: "it was not in the card when the probe ran",
  };
  return "notProbed" in observation ? observation : { ...observation, endpoint: one.endpoint };
}

/** What the answers say about each of the card's interfaces. */
export function checkCard(card: Card, unknowns: Unknowns | undefined, probes: Probes): InterfaceResult[] {
  const observed = declaredInterfaces(card, unknowns).map((one) => ({ one, observation: observationOf(one, probes) }));
  const isAgentUp = observed.some(({ observation }) => "task" in observation && showsAgent(observation));
  return observed.map(({ one, observation }) => {
    const result = new InterfaceResult(one.declared, "endpoint" in one ? one.endpoint : undefined);
    if ("notProbed" in observation) {
      const { node, url } = one.declared;
      const reason = observation.notProbed;
      result.notProbed = reason;
      result.inconclusive.push({
        messageId: "notProbed",
        data: { reason },
        at: url ?? node,
        mark: url ? undefined : "key",
      });
    } else {
      const evidence = { ...observation, card, unknowns };
      checkInterface(evidence, result, isAgentUp);
      checkAuthentication(evidence, result);
      checkCapabilities(evidence, result);
    }
    return result;
  });
}

/** Makes a probe rule's `check`. The same problem on several interfaces is reported once, naming each of them. */
export function reportProblems<MessageId extends string>(
  problemsOf: (result: InterfaceResult) => Problem<MessageId>[],
) {
  return ({ card, unknowns, file, report }: CardContext<MessageId>): void => {
    if (!file.probes) return;
    const problems = checkCard(card, unknowns, file.probes)
      .flatMap(problemsOf)
      .map((problem) => atKnownPlace(problem, card.root.node, unknowns));
    const keyOf = ({ messageId, at, data }: Problem) =>
      JSON.stringify([messageId, at?.pointer, { ...data, answers: 0 }]);
    for (const alike of groupBy(problems, keyOf).values()) {
      const [first] = alike;
      const answers = listed([...new Set(alike.map(({ data }) => String(data?.answers ?? "")))]);
      if (first) report({ ...first, data: { ...first.data, answers } });
    }
  };
}
