import type { Unknowns } from "../contract/front-end.ts";
import { endpointKey, type Probes } from "../contract/probe.ts";
import type { CardContext, Problem } from "../contract/rule.ts";
import type { Card } from "../model/card.ts";
import { listed } from "../text/words.ts";
import { groupBy } from "../util/group-by.ts";
import { declaredInterfaces, type DeclaredInterface } from "./claims.ts";
import { judgeAuthentication } from "./judge-authentication.ts";
import { judgeCapabilities } from "./judge-capabilities.ts";
import { judgeInterface } from "./judge-interface.ts";
import { Judgement } from "./judgement.ts";

function resultFor(one: DeclaredInterface, probes: Probes) {
  if ("notProbed" in one) return one;
  const result = probes.get(endpointKey(one.endpoint)) ?? { notProbed: "the card had other interfaces at the time" };
  return "notProbed" in result ? result : { ...result, endpoint: one.endpoint };
}

/** What the answers say about each of the card's interfaces. */
export function judgeProbes(card: Card, unknowns: Unknowns | undefined, probes: Probes): Judgement[] {
  return declaredInterfaces(card, unknowns).map((one) => {
    const judgement = new Judgement(one.declared, "endpoint" in one ? one.endpoint : undefined);
    const result = resultFor(one, probes);
    if ("notProbed" in result) {
      const { node, url } = one.declared;
      judgement.notProbed = result.notProbed;
      const data = { reason: result.notProbed };
      // A key is known even where its value is not.
      const isUrlKnown = url && unknowns?.expressionAt(url) === undefined;
      judgement.doubts.push({ messageId: "notProbed", data, at: url ?? node, mark: isUrlKnown ? undefined : "key" });
    } else {
      const evidence = { ...result, card, unknowns };
      judgeInterface(evidence, judgement);
      judgeAuthentication(evidence, judgement);
      judgeCapabilities(evidence, judgement);
    }
    return judgement;
  });
}

/** The check of a rule that reports one list of each judgement. A claim that several interfaces contradict is one problem. */
export function reportJudged<MessageId extends string>(problemsOf: (judgement: Judgement) => Problem<MessageId>[]) {
  return ({ card, unknowns, file, report }: CardContext<MessageId>): void => {
    if (!file.probes) return;
    const problems = judgeProbes(card, unknowns, file.probes).flatMap(problemsOf);
    const keyOf = ({ messageId, at, data }: Problem) =>
      JSON.stringify([messageId, at?.pointer, { ...data, answers: 0 }]);
    for (const alike of groupBy(problems, keyOf).values()) {
      const [first] = alike;
      const answers = listed([...new Set(alike.map(({ data }) => String(data?.answers ?? "")))]);
      if (first) report({ ...first, data: { ...first.data, answers } });
    }
  };
}
