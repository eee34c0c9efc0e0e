import { put, remove, suggest, type Edit } from "../edit/edits.ts";
import type { Located } from "../json/located.ts";
import type { Card } from "../model/card.ts";
import type { Plan } from "./plan.ts";

/** Sets `capabilities.extendedAgentCard`, unless `capabilities` is no object. */
export function setExtendedCard({ root, capabilities }: Card, value: boolean): Edit | undefined {
  if (capabilities) return put(capabilities, "extendedAgentCard", value);
  return root.field("capabilities") ? undefined : put(root, "capabilities", { extendedAgentCard: value });
}

/** Moves the given top-level flags to `capabilities.extendedAgentCard`. */
export function planExtendedCardMove(card: Card, flags: Located[]): Plan {
  const current = card.capabilities?.field("extendedAgentCard");
  const all = current ? [...flags, current] : flags;
  const [first] = all;
  if (!first?.isBoolean() || !all.every((flag) => flag.isBoolean())) {
    return { obstacle: "an extended-card flag is neither true nor false, which must be fixed first" };
  }
  const moveAs = (value: boolean) => {
    const edit = setExtendedCard(card, value);
    return edit && [...flags.map(remove), ...(current?.value === value ? [] : [edit])];
  };
  const fix = moveAs(first.value);
  if (!fix) return { obstacle: `"capabilities" is not an object` };
  if (all.every(({ value }) => value === first.value)) return { fix };
  return {
    obstacle: "the extended-card flags disagree: keep the one that is true of the server",
    suggestions: [true, false].map((value) =>
      suggest(`Set "extendedAgentCard" to ${String(value)}, and drop the old flag.`, ...(moveAs(value) ?? [])),
    ),
  };
}
