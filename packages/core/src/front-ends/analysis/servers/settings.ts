// A value that whoever starts the program can set: an environment variable, a flag, or a field of a settings class.
import { fold } from "../../../text/words.ts";
import { codeAt, descendantsOf, enclosing, keyOf, positionalOf } from "../../tree/navigate.ts";
import type { CallNode, FieldNode, MemberNode, Node, ParameterNode } from "../../tree/nodes.ts";
import { valueNodeOf, type Evaluated, type EvaluatedUnknown } from "../values/evaluated.ts";
import type { ServerParts } from "./parts.ts";
import { textIn, textOf, valueIn } from "./slots.ts";

const MAX_DEPTH = 12;

export interface Setting {
  /** Two values with the same `source` and `key` are one. An environment variable needs no source. */
  source?: Node;
  key: string;
  /** What sets it, in the order of precedence. */
  flags: string[];
  variables: string[];
  fallback?: Evaluated;
}

export const isSameSetting = (a: Setting, b: Setting): boolean => a.source === b.source && a.key === b.key;

const environmentVariable = (key: string): Setting => ({ key, flags: [], variables: [key] });

export class SettingReader {
  #depth = 0;

  constructor(private readonly parts: ServerParts) {}

  /** None for a value that is known, or is put together. */
  settingOf(value: Evaluated): Setting | undefined {
    if (value.kind !== "unknown" || this.#depth >= MAX_DEPTH) return undefined;
    this.#depth++;
    const [only, other] = value.pieces ?? [];
    const setting = other ? undefined : only ? this.settingOf(only) : this.#read(value);
    this.#depth--;
    return setting;
  }

  #read(value: EvaluatedUnknown): Setting | undefined {
    const { node } = value;
    const [definition, other] = this.parts.flow.names.variableOf(node)?.definitions ?? [];
    const fallback = value.fallback?.();
    if (node.kind === "field") return this.#ofField(node, fallback);
    if (definition?.kind === "parameter" && !other) return this.#ofParameter(definition, fallback);
    if (definition) return { source: definition, key: "", flags: [], variables: [] };
    if (node.kind === "member") return this.#ofMember(node, fallback);
    const first = node.kind === "choice" && !node.condition ? value.alternatives?.() : undefined;
    const given = first?.[0] ? this.settingOf(first[0]) : node.kind === "call" ? this.#ofCall(node) : undefined;
    const setting = given ?? { source: node, key: "", flags: [], variables: [] };
    return (first?.slice(1) ?? (fallback ? [fallback] : [])).reduce((all, next) => this.#or(all, next), setting);
  }

  /** A default may be a setting itself, as in `getenv("A2A_HOST", getenv("HOST", "0.0.0.0"))`. */
  #or(setting: Setting, fallback: Evaluated | undefined): Setting {
    if (!fallback || (setting.fallback && textOf(setting.fallback))) return setting;
    const inner = this.settingOf(fallback);
    if (!inner) return { ...setting, fallback };
    const [flags, variables] = [setting.flags.concat(inner.flags), setting.variables.concat(inner.variables)];
    return { ...setting, flags, variables, fallback: inner.fallback };
  }

  #ofCall(call: CallNode): Setting | undefined {
    const { flow, evaluate, table } = this.parts;
    const [callee, [argument]] = [flow.calleeOf(call), positionalOf(call)];
    const { row, subject } = callee.kind === "library" ? callee : {};
    if (row?.effect === "configures") {
      const [key] = call.items;
      const name = key && textOf(evaluate(valueNodeOf(key)));
      return name === undefined ? undefined : environmentVariable(name);
    }
    // Trimming a host, or changing its case, leaves it the same host.
    if (subject && typeof row?.effect === "function") return this.settingOf(evaluate(subject));
    const isConversion = table.settings.conversions.test(flow.names.pathOf(call.callee) ?? "");
    if (isConversion && argument) return this.settingOf(evaluate(argument));
    return this.#declared({ source: call, key: "", flags: [], variables: [] }, call);
  }

  #ofMember(member: MemberNode, fallback: Evaluated | undefined): Setting | undefined {
    const { flow, evaluate, table } = this.parts;
    const [key, source] = [keyOf(member), evaluate(member.object).node];
    if (key === undefined) return undefined;
    const path = flow.names.pathOf(member.object) ?? flow.names.pathOf(source) ?? "";
    if (table.settings.environment.test(path)) return environmentVariable(key);
    const owner = flow.names.classOf(member.object);
    const [field] = owner ? flow.names.fieldsOf(owner, ({ name, role }) => name === key && role === "setting") : [];
    if (field) return this.#ofField(field, fallback);
    const setting = { source: owner ?? source, key, flags: [], variables: [] };
    if (!table.settings.flags?.test(path)) return setting;
    // The parser is set up where it is run.
    const scope = enclosing(source, "function");
    const calls = scope ? descendantsOf([scope]) : flow.graph.moduleOf(source).nodesOf("call");
    return this.#declared(setting, this.#declarationOf(key, calls));
  }

  #ofParameter(parameter: ParameterNode, fallback: Evaluated | undefined): Setting {
    const { name } = parameter.variable;
    const setting = { source: parameter, key: name, flags: [], variables: [] };
    const decorators = parameter.parent?.kind === "function" ? parameter.parent.decorators : [];
    const declaration = this.#declarationOf(name, decorators);
    if (declaration) return this.#declared(setting, declaration);
    // A parameter that has callers is no flag, and its default need not be what they pass.
    const owner = enclosing(parameter, "function");
    const field = owner?.parent?.kind === "field" && owner.parent.role === "constructor" ? owner.parent : undefined;
    const isCalled =
      owner && this.parts.flow.usesOf(field?.parent ?? owner).calls.some(({ items }) => items.length > 0);
    if (isCalled) return setting;
    // A declaration may stand in its type, or for its default: `host: str = typer.Option("0.0.0.0")`.
    const flag = { ...setting, flags: [`--${name.replaceAll("_", "-")}`] };
    const option = descendantsOf([parameter])
      .filter((node) => node.kind === "call")
      .find((call) => this.#rowOf(call));
    return this.#declared(option && option === fallback?.node ? flag : this.#or(flag, fallback), option);
  }

  #ofField(field: FieldNode, fallback: Evaluated | undefined): Setting {
    const { prefixKey } = this.parts.table.settings;
    const written = descendantsOf([field.parent ?? field]).find(
      (node) => (node.kind === "entry" ? keyOf(node) : node.kind === "field" ? node.name : "") === prefixKey,
    );
    const value = written?.kind === "field" ? written.value : written && valueNodeOf(written);
    const prefix = value ? textOf(this.parts.evaluate(value)) : "";
    const names = field.aliases ?? (prefix === undefined ? [] : [`${prefix}${field.name}`]);
    const variables = names.map((name) => name.toUpperCase());
    return this.#or({ source: field, key: field.name, flags: [], variables }, fallback);
  }

  #rowOf({ callee }: CallNode) {
    const path = this.parts.pathOf(callee) ?? "";
    return this.parts.table.settings.declarations.find((row) => row.function.test(path));
  }

  #declarationOf(name: string, nodes: readonly Node[]): CallNode | undefined {
    const isNamed = (item: Node) => fold(codeAt(valueNodeOf(item)).replace(/\W/g, "")) === fold(name);
    const isName = (item: Node) => item.kind === "literal" || (item.kind === "entry" && keyOf(item) === "dest");
    return nodes
      .filter((node) => node.kind === "call")
      .find((call) => call.items.filter(isName).some(isNamed) && this.#rowOf(call));
  }

  #declared(setting: Setting, call: CallNode | undefined): Setting {
    const row = call && this.#rowOf(call);
    if (!call || !row) return setting;
    const { evaluate } = this.parts;
    const named = positionalOf(call).flatMap((item) => textOf(evaluate(item))?.match(/^--?[a-z][\w-]*$/i) ?? []);
    const variable = row.variable && textIn(call, row.variable, evaluate);
    const flags = named.length > 0 ? named.toSorted((a, b) => b.length - a.length) : setting.flags;
    const variables = variable === undefined ? setting.variables : [variable];
    return this.#or({ ...setting, flags, variables }, valueIn(call, row.fallback, evaluate));
  }
}
