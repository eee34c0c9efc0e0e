import type { Located } from "../json/located.ts";
import { coreBinding } from "../spec/bindings.ts";
import { quotedList } from "../text/words.ts";
import type { InterfaceCandidate } from "./candidates.ts";
import type { Picker } from "./picker.ts";

/** Why a client skips an interface. */
export interface Rejection {
  candidate: InterfaceCandidate;
  at: Located;
  /** What the client needs, and the interface lacks. */
  expected: string;
}

export interface InterfaceChoice {
  picked: InterfaceCandidate | undefined;
  /** In the card's order. */
  usable: InterfaceCandidate[];
  rejections: Rejection[];
}

const bindingOf = ({ ignoresBindingCase }: Picker, { binding }: InterfaceCandidate): string =>
  ignoresBindingCase ? binding.text.toUpperCase() : binding.text;

function rejectionOf(candidate: InterfaceCandidate, picker: Picker): Rejection | undefined {
  const { url, binding, version } = candidate;
  const isAllowedCustom = picker.allowsCustomBindings && binding.text !== "" && !coreBinding(binding.text);
  if (!isAllowedCustom && !picker.bindings.includes(bindingOf(picker, candidate))) {
    return { candidate, at: binding.at, expected: `the binding ${quotedList(picker.bindings, "or")}` };
  }
  if (!picker.versions.some((tier) => tier.test(version.text))) {
    const widest = picker.versions.findLast((tier) => !tier.test(""));
    return { candidate, at: version.at, expected: `a version of ${widest?.words ?? "another form"}` };
  }
  const expected = picker.urls?.expectedForm(url, binding.text);
  return expected === undefined ? undefined : { candidate, at: url.at, expected };
}

function bestOf(usable: InterfaceCandidate[], picker: Picker): InterfaceCandidate | undefined {
  const [first] = usable;
  const sameBinding = usable.filter((candidate) => first && bindingOf(picker, candidate) === bindingOf(picker, first));
  for (const tier of picker.versions) {
    const best = sameBinding.filter(({ version }) => tier.test(version.text)).at(tier.takesLast ? -1 : 0);
    if (best) return best;
  }
  return undefined;
}

export function chooseInterface(candidates: InterfaceCandidate[], picker: Picker): InterfaceChoice {
  const usable: InterfaceCandidate[] = [];
  const rejections: Rejection[] = [];
  for (const candidate of candidates) {
    const rejection = rejectionOf(candidate, picker);
    if (rejection) rejections.push(rejection);
    else usable.push(candidate);
  }
  return { picked: bestOf(usable, picker), usable, rejections };
}
