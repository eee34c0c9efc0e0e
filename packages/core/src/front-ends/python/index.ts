import type { TextFile } from "../../contract/front-end.ts";
import { findProjectSdk } from "../../sdk/project-sdk.ts";
import type { CodeCard, CodeContext, CodeReading, Language } from "../code/language.ts";
import { asOwnType, writtenLayout } from "../code/own-type.ts";
import { findPythonCards, mentionsCardKeys, type PythonCard } from "./find-cards.ts";
import { planPythonMigration } from "./migration/index.ts";
import { PythonModule } from "./names/module.ts";
import { PythonProgram } from "./names/program.ts";
import { NameResolver } from "./names/resolver.ts";
import { needsMigration, readSdkCard } from "./sdk/card.ts";
import { Sharing } from "./sharing.ts";
import { loadPythonParser, type ParsePython } from "./syntax/parser.ts";
import { PythonEvaluator } from "./values/evaluator.ts";
import { WireBuilder } from "./wire.ts";

function readUntypedCard({ object, form }: PythonCard, wire: WireBuilder): CodeCard {
  // Code that may rewrite a dict may also give its keys their wire names.
  if (form === "dict" && !object.later.isRewritten) {
    const root = wire.dict(object);
    return { root: { ...root, isOpen: root.isOpen || object.later.isExtended } };
  }
  const root = asOwnType(wire.keywords(object));
  return { root, layout: form === "own" ? (writtenLayout(root) ?? "0.3") : undefined };
}

function readPython(file: TextFile, { imports, repository }: CodeContext, parse: ParsePython): CodeReading {
  const { nodes, error } = parse(file);
  if (error) return mentionsCardKeys(file.text) ? { syntaxError: error } : { cards: [] };
  if (!nodes[0]) return { cards: [] };

  const program = new PythonProgram(new PythonModule(file, nodes[0], nodes), imports, parse);
  const evaluator = new PythonEvaluator(new NameResolver(program));
  const sharing = new Sharing(program, repository);
  const wire = new WireBuilder(sharing);
  const found = findPythonCards(evaluator);
  const sdk = found.some(({ form }) => form === "sdk") ? findProjectSdk(repository, "python") : undefined;
  const read = found.map((card) => ({
    ...card,
    code: card.form === "sdk" ? readSdkCard(card.object, wire, sdk) : readUntypedCard(card, wire),
  }));

  // What a migration may change is known only once every card has been read.
  const outdated = found.flatMap(({ object, form }) => (form === "sdk" && needsMigration(object, sdk) ? object : []));
  const migrations = sdk && outdated.length > 0 ? planPythonMigration(outdated, sdk, evaluator, sharing) : undefined;
  const cards = read.map(({ object, name, code }) => {
    const migration = migrations?.get(object);
    return { ...code, name, problems: migration ? [migration] : code.problems };
  });
  return { cards };
}

let parser: Promise<ParsePython> | undefined;

export async function loadPython(): Promise<Language> {
  const parse = await (parser ??= loadPythonParser());
  return {
    name: "Python",
    read: (file, context) => readPython(file, context, parse),
    literals: { true: "True", false: "False", null: "None" },
  };
}
