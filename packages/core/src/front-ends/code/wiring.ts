import type { Wiring } from "../../contract/wiring.ts";
import { wiringOf } from "../analysis/servers/wiring.ts";
import type { Evaluated } from "../analysis/values/evaluated.ts";
import type { CodeCard, ReadingContext } from "./language.ts";
import type { Value } from "./values.ts";

const HOLDS_URL = /^(?:url|supported_?interfaces|additional_?interfaces)$/i;

function urlsIn(value: Value | undefined): Evaluated[] {
  if (value?.kind === "list") return value.elements.flatMap((element) => urlsIn(element.value));
  if (value?.kind !== "object") return value?.origin ? [value.origin] : [];
  return value.members.flatMap((member) => (HOLDS_URL.test(member.key) ? urlsIn(member.value) : []));
}

/** How the code around a card serves it. */
export function readWiring({ root, layout }: CodeCard, { program, repository }: ReadingContext): Wiring | undefined {
  return root.origin && wiringOf({ node: root.origin.node, urls: urlsIn(root), repository, layout }, program);
}
