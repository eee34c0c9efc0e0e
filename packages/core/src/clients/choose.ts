import type { Located } from "../json/located.ts";
import { coreBinding } from "../spec/bindings.ts";
import { quotedList } from "../text/words.ts";
import type { Candidate } from "./candidates.ts";
import type { Picker } from "./profile.ts";

/** Why a client passes over an interface. */
export interface Rejection {
  candidate: Candidate;
  at: Located;
  /** What the client needs, and the interface lacks. */
  expected: string;
}

export interface InterfaceChoice {
  picked: Candidate | undefined;
  /** In the card's order. */
  usable: Candidate[];
  rejections: Rejection[];
}

const bindingOf = ({ ignoresBindingCase }: Picker, { binding }: Candidate): string =>
  ignoresBindingCase ? binding.text.toUpperCase() : binding.text;

function rejectionOf(candidate: Candidate, picker: Picker): Rejection | undefined {
  const { url, binding, version } = candidate;
  const isAllowedCustom = picker.allowsCustomBindings && binding.text !== "" && !coreBinding(binding.text);
  if (!isAllowedCustom && !picker.bindings.includes(bindingOf(picker, candidate))) {
    return { candidate, at: binding.at, expected: `the binding ${quotedList(picker.bindings, "or")}` };
  }
  if (!picker.versions.some((tier) => tier.test(version.text))) {
    const widest = picker.versions.findLast((tier) => !tier.test(""));
    return { candidate, at: version.at, expected: `a version of ${widest?.words ?? "another form"}` };
  }
  const expected = picker.urls?.expectedForm(url.text, binding.text);
  return expected === undefined ? undefined : { candidate, at: url.at, expected };
}

function bestOf(usable: Candidate[], picker: Picker): Candidate | undefined {
  const [first] = usable;
  const sameBinding = usable.filter((candidate) => first && bindingOf(picker, candidate) === bindingOf(picker, first));
  for (const tier of picker.versions) {
    const best = sameBinding.filter(({ version }) => tier.test(version.text)).at(tier.takesLast ? -1 : 0);
    if (best) return best;
  }
  return undefined;
}

export function chooseInterface(candidates: Candidate[], picker: Picker): InterfaceChoice {
  const usable: Candidate[] = [];
  const rejections: Rejection[] = [];
  for (const candidate of candidates) {
    const rejection = rejectionOf(candidate, picker);
    if (rejection) rejections.push(rejection);
    else usable.push(candidate);
  }
  return { picked: bestOf(usable, picker), usable, rejections };
}
