// Edits a file's imports from the SDK. The small tree keeps no import statement, so this works on Babel's.
import type * as t from "@babel/types";
import type { Place, TextFile } from "../../../contract/place.ts";
import type { TextEdit } from "../../../edit/edits.ts";
import { contains } from "../../../json/range.ts";
import { lazily } from "../../../util/lazily.ts";
import { memoize } from "../../../util/memoize.ts";
import type { ReadingContext } from "../../code/language.ts";
import type { CodeText } from "../../code/printer/code-text.ts";
import { removeEntries } from "../../code/printer/entries.ts";
import { quoted } from "../../code/printer/literals.ts";
import { isSdkPackage, SDK_PACKAGE, sdkNameOf } from "../library.ts";
import { childrenOf, isTypeScript, nameOf, parseFile, spanOf } from "../lowering/parse.ts";

/** The types that only 0.x has. Its generator numbered those that it wrote twice. */
const OLD_TYPE =
  /\b(?:TransportProtocol|MutualTLSSecurityScheme|(Agent(?:Card|Capabilities|Provider)|\w*OAuthFlows?)1)\b/;

function successorOf(name: string | undefined): string | undefined {
  const [match, unnumbered] = OLD_TYPE.exec(name ?? "") ?? [];
  if (match === undefined) return undefined;
  return unnumbered ?? (match === "TransportProtocol" ? "string" : "MutualTlsSecurityScheme");
}

const programOf = memoize(({ path = ".ts", text }: TextFile): t.Program | undefined => {
  const parsed = parseFile({ text }, path);
  return "root" in parsed && parsed.root.type === "Program" ? parsed.root : undefined;
}, new WeakMap());

export class ImportEdits {
  readonly #edits: TextEdit[] = [];
  readonly #removed = new Set<t.Node>();
  readonly #file: TextFile;

  constructor(
    private readonly context: ReadingContext,
    private readonly code: CodeText,
    private readonly quote: string,
  ) {
    this.#file = context.module.file;
  }

  get #declarations(): t.ImportDeclaration[] {
    const statements = programOf(this.#file)?.body ?? [];
    return statements
      .filter((each) => each.type === "ImportDeclaration")
      .filter(({ source }) => isSdkPackage(source.value));
  }

  /** Replaces the types that 1.x lacks, in the imports and wherever the file uses them. */
  renameOldTypes(): void {
    if (!OLD_TYPE.test(this.#file.text)) return;
    const specifiers = this.#declarations.flatMap((declaration) => declaration.specifiers);
    const byName = new Map(specifiers.map((specifier) => [specifier.local.name, specifier]));
    const declared = new Set(["string", ...byName.keys()]);
    for (const specifier of specifiers.filter((each) => each.type === "ImportSpecifier")) {
      const text = successorOf(nameOf(specifier.imported));
      if (text === undefined) continue;
      if (declared.has(text)) this.#removed.add(specifier);
      else this.#edits.push({ range: [spanOf(specifier.imported)[0], spanOf(specifier)[1]], text });
      declared.add(text);
    }

    const nodes = new Set<t.Node>(programOf(this.#file)?.body);
    for (const node of nodes) {
      for (const child of childrenOf(node)) nodes.add(child);
      if (node.type !== "TSTypeReference") continue;
      const { typeName } = node;
      const [first, last] =
        typeName.type === "TSQualifiedName" ? [typeName.left, typeName.right] : [typeName, typeName];
      const specifier = byName.get(nameOf(first) ?? "");
      const text = specifier && successorOf(nameOf(specifier.type === "ImportSpecifier" ? specifier.imported : last));
      if (text !== undefined) this.#edits.push({ range: spanOf(text === "string" ? typeName : last), text });
    }
  }

  /** Imports `AgentCard` as a value, and gives its name in the file. None where that name is taken. */
  readonly cardName = lazily((): string | undefined => this.#reimportCard() ?? this.#importCard());

  #reimportCard(): string | undefined {
    for (const declaration of this.#declarations) {
      const specifiers = declaration.specifiers.filter((each) => each.type === "ImportSpecifier");
      const card = specifiers.find(({ imported }) => nameOf(imported) === "AgentCard");
      if (!card) continue;
      const [start, end] = [spanOf(card.imported)[0], spanOf(card)[1]];
      if (declaration.importKind !== "type") this.#edits.push({ range: [spanOf(card)[0], start], text: "" });
      else {
        this.#removed.add(card);
        this.#insertBefore(
          declaration,
          `import { ${this.#file.text.slice(start, end)} } from ${quoted(declaration.source.value, this.quote)};`,
        );
      }
      return card.local.name;
    }
    return undefined;
  }

  #importCard(): string | undefined {
    const { module, program } = this.context;
    const isInCode = ({ range: [start] }: Place) =>
      !this.#file.comments?.some((range) => contains(range, [start, start]));
    const taken = module.nodesOf("bind").find((bind) => bind.variable.name === "AgentCard");
    const isRequired =
      taken &&
      isInCode(taken) &&
      !isTypeScript(this.#file.path ?? "") &&
      sdkNameOf(program.names.pathOf(taken.value)) === "AgentCard";
    if (taken) return isRequired ? "AgentCard" : undefined;

    const statements = programOf(this.#file)?.body ?? [];
    const anchor =
      statements.find((each) => this.#file.text.slice(...spanOf(each)).includes(SDK_PACKAGE)) ?? statements[0];
    const isCommonJs = programOf(this.#file)?.sourceType === "script";
    const [head, tail] = isCommonJs ? ["const { AgentCard } = require(", ");"] : ["import { AgentCard } from ", ";"];
    if (anchor) this.#insertBefore(anchor, head + quoted(SDK_PACKAGE, this.quote) + tail);
    return "AgentCard";
  }

  #insertBefore(statement: t.Node, line: string): void {
    const [start] = spanOf(statement);
    this.#edits.push({ range: [start, start], text: line + this.code.lineEnd });
  }

  toEdits(): TextEdit[] {
    const { code } = this;
    const removals = (this.#removed.size > 0 ? this.#declarations : []).flatMap((declaration): TextEdit[] => {
      const removed = declaration.specifiers.filter((specifier) => this.#removed.has(specifier));
      if (removed.length === 0 || removed.length < declaration.specifiers.length)
        return removeEntries(code, removed.map(spanOf));
      const [start, end] = spanOf(declaration);
      return [{ range: [start, code.text.startsWith(code.lineEnd, end) ? end + code.lineEnd.length : end], text: "" }];
    });
    return [...this.#edits, ...removals];
  }
}
