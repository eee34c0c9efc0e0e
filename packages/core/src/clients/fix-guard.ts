import type { FixGuard } from "../contract/rule.ts";
import { Editor } from "../edit/editor.ts";
import type { Edit } from "../edit/edits.ts";
import { applyTextEdits } from "../edit/text-edits.ts";
import { JsonDocument } from "../json/document.ts";
import { lazily } from "../util/lazily.ts";
import { incompatibilitiesOf, type ClientIncompatibility } from "./incompatibilities.ts";
import { consequenceOf } from "./wording.ts";

/** Each trial re-reads the whole card. After this many, further fixes are held back if any trial found harm. */
const MAX_TRIALS = 50;

/** Only a fix to these keys can do harm, so no other needs a trial. */
const GUARDED_KEY = /^(?:security|url$|protocolVersion$|preferredTransport$|additionalInterfaces$)/i;

function touchesGuardedKey(edit: Edit): boolean {
  if (edit.op === "splice") return false;
  const names = (edit.op === "insert" ? edit.into : edit.at).trail.map(({ name }) => name);
  return [...names, "key" in edit ? edit.key : undefined].some((name) => GUARDED_KEY.test(name ?? ""));
}

const kindOfHarm = ({ profile, quirk }: ClientIncompatibility): string => `${profile.name} ${quirk}`;

/** Applies each fix to a copy of the card, and says what the clients would do if that adds a harmful incompatibility. */
export function guardClients(
  document: JsonDocument,
  clients: readonly string[],
  isHarm: (incompatibility: ClientIncompatibility) => boolean,
): FixGuard {
  const harmsIn = (version: JsonDocument) => incompatibilitiesOf(clients, version).filter(isHarm);
  const present = lazily(() => new Set(harmsIn(document).map(kindOfHarm)));
  let trials = 0;
  let lastAnswer: string | undefined;

  return (fix) => {
    if (clients.length === 0 || !fix.some(touchesGuardedKey)) return undefined;
    if (trials++ >= MAX_TRIALS) return lastAnswer;
    const fixed = new JsonDocument(applyTextEdits(document.text, [new Editor(document).toTextEdit(fix)]));
    const added = harmsIn(fixed).filter((harm) => !present().has(kindOfHarm(harm)));
    if (added.length === 0) return undefined;
    lastAnswer = consequenceOf(added);
    return lastAnswer;
  };
}
