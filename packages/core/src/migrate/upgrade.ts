import { remove, type Suggestion } from "../edit/edits.ts";
import type { Card } from "../model/card.ts";
import type { CardInProject } from "./default-target.ts";
import { planExtendedCardMove } from "./extended-card.ts";
import { planMove } from "./migration.ts";

/** What `--migrate-to 1.0` does to the layout, as one suggestion. None where part of it cannot move. */
export function suggestUpgrade({ card: held, settings, file }: CardInProject): Suggestion[] {
  const card: Card = { ...held, target: "1.0" };
  const { endpoints, security } = planMove({ card, file, settings: { ...settings, migrateTo: "1.0" } });
  const flag = card.root.field("supportsAuthenticatedExtendedCard");
  const plans = [endpoints, security, flag ? planExtendedCardMove(card, [flag]) : {}];
  if (!endpoints.fix || plans.some(({ obstacle }) => obstacle !== undefined)) return [];
  const history = card.capabilities?.member("stateTransitionHistory");
  const edits = new Set([...plans.flatMap(({ fix = [] }) => fix), ...(history?.isBoolean() ? [remove(history)] : [])]);
  return [{ description: "The server speaks 1.0: make this a pure v1.0 card.", edits: [...edits] }];
}
