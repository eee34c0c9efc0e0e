import { lazily } from "../../util/lazily.ts";
import type { FoundCard } from "../analysis/cards/find-cards.ts";
import { isInstance } from "../analysis/values/evaluated.ts";
import type { CodeCard, Language, ReadingContext } from "../code/language.ts";
import { mapObjects } from "../code/map-objects.ts";
import { readUntypedCard } from "../code/own-type.ts";
import { readTypedCard } from "../code/typed-sdk.ts";
import type { Member, ObjectValue } from "../code/values.ts";
import { codeAt, lastNameOf } from "../tree/navigate.ts";
import { loadGrammar } from "../tree-sitter/grammars.ts";
import { csharpImports } from "./imports.ts";
import { CSHARP_LIBRARY } from "./library.ts";
import { lowerCsharp } from "./lowering/index.ts";
import { sdkMajorFor } from "./project.ts";
import { CSHARP_SDK, generationOf } from "./sdk.ts";

/** The `MapA2A` of Microsoft Agent Framework fills a blank URL from each request. */
function withUrlOfRequest(member: Member): Member {
  const { key, value } = member;
  const isBlank = key === "url" && value?.kind === "scalar" && !value.value;
  return isBlank ? { ...member, value: { kind: "unknown", place: value.place } } : member;
}

/** ASP.NET Core serves the `Name` of an anonymous object as `name`, and the keys of a dictionary as they are. */
function inCamelCase(object: ObjectValue): ObjectValue {
  if (!/^new\s*\{/.test(codeAt(object.place))) return object;
  const members = object.members.map((member) => ({
    ...member,
    key: member.key.replace(/^[A-Z]+/, (start) => start.toLowerCase()),
  }));
  return { ...object, members: [...new Map(members.map((member) => [member.key, member])).values()] };
}

function readCard(card: FoundCard, { module, program, wire }: ReadingContext): CodeCard {
  const { record, type, isOfSdk } = card;
  if (!isOfSdk) {
    const read = readUntypedCard(isInstance(record) ? { ...card, type: type ?? { name: "" } } : card, wire);
    return { ...read, root: mapObjects(read.root, inCamelCase) };
  }
  const isProjectCurrent = () => (sdkMajorFor(module.file.path ?? "", program.graph.files) ?? 0) > 0;
  const read = readTypedCard(record, generationOf(record, type?.path ?? "", isProjectCurrent), wire);
  const isMapped = record.uses.handovers.some(
    ({ node }) => node.kind === "call" && lastNameOf(node.callee) === "MapA2A",
  );
  return isMapped ? { ...read, root: { ...read.root, members: read.root.members.map(withUrlOfRequest) } } : read;
}

export const loadCsharp = lazily(async (): Promise<Language> => {
  const parser = await loadGrammar("c-sharp");
  return {
    nameOf: () => "C#",
    lower: (file) => lowerCsharp(parser(), file),
    imports: csharpImports,
    library: CSHARP_LIBRARY,
    sdk: CSHARP_SDK,
    spelling: {
      true: "true",
      false: "false",
      null: "null",
      keyForm: "bare",
      assignment: " = ",
      stringList: ["new List<string> { ", " }"],
    },
    readCards: (cards, context) => cards.map((card) => readCard(card, context)),
  };
});
