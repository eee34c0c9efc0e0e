// The values of variables, parameters and the fields of classes.
import { blockOf, enclosing, entriesOf, isImport, isInside, keyOf, withoutCasts } from "../../tree/navigate.ts";
import type { BindNode, CallNode, ClassNode, FunctionNode, Node, ParameterNode, Variable } from "../../tree/nodes.ts";
import { parameterFor } from "../modules/calls.ts";
import type { Flow } from "../uses/flow.ts";
import { withListChanges, withRecordChanges } from "./changes.ts";
import { ListDraft, RecordDraft } from "./containers.ts";
import { agreed, unknownAt, valueNodeOf, type Evaluated } from "./evaluated.ts";
import type { Frame } from "./frame.ts";

/** The call in which a variable lives, or else the top frame. */
function frameOf({ definitions: [definition] }: Variable, frame: Frame): Frame {
  const home = definition && enclosing(definition, "function");
  let found = frame;
  while (found.call && found.call.callee !== home) found = found.call.caller;
  return found;
}

/** The one assignment that a name can see, where straight-line code assigns its variable more than once. */
function lastAssignment({ definitions }: Variable, reference: Node): BindNode | undefined {
  const last = definitions.findLast(({ range }) => range[1] <= reference.range[0]);
  if (reference.kind !== "name" || last?.kind !== "bind" || !last.value) return undefined;
  const [home, block] = [enclosing(reference, "function"), blockOf(last)];
  if (definitions.some((each) => enclosing(each, "function") !== home)) return undefined;
  // A loop may bring a later assignment round, unless this one runs again first.
  const isFinal = last === definitions.at(-1) && (!block || isInside(reference, block));
  return isFinal || block === blockOf(reference) ? last : undefined;
}

export function variableValue(variable: Variable, reference: Node, from: Frame): Evaluated {
  const frame = frameOf(variable, from);
  const last = variable.definitions.length > 1 ? lastAssignment(variable, reference) : undefined;
  const written = (last ? [last] : variable.definitions).flatMap((each) =>
    each.kind === "bind" ? (each.value ?? []) : each,
  );
  const [first] = written;
  if (!first || first.kind === "class" || first.kind === "function") return unknownAt(reference);

  const values = written.map((node) =>
    node.kind === "parameter" ? parameterValue(node, reference, frame) : frame.evaluate(node),
  );
  // `config.URL = …` in a file that imports it.
  for (const use of isImport(first) ? [] : frame.flow.importers.referencesTo(variable).nodes) {
    const write = use.parent?.kind === "write" && use.parent.target === use ? use.parent : undefined;
    if (write) values.push(write.value ? frame.top().evaluate(write.value) : unknownAt(write));
  }
  const value = agreed(values, reference);
  // An import statement is no place to report, and says less than the name.
  return value.node === first && isImport(first) ? { ...value, node: reference } : value;
}

/** None where the function may have callers that cannot be seen. */
function callersOf(callee: FunctionNode, flow: Flow): CallNode[] | undefined {
  const field = callee.parent?.kind === "field" ? callee.parent : undefined;
  const uses = flow.usesOf(field?.role === "constructor" && field.parent ? field.parent : callee);
  const isHandedOn = uses.handovers.some(({ to }) => to !== "logs");
  if (callee.isWrapped || uses.isPartial || isHandedOn) return undefined;
  return uses.calls
    .filter((call) => call.kind === "call")
    .filter((call) => {
      const resolved = flow.calleeOf(call);
      return resolved.kind !== "function" || resolved.node === callee;
    });
}

function parameterValue(parameter: ParameterNode, reference: Node, frame: Frame): Evaluated {
  const { parent: callee, fallback } = parameter;
  if (frame.call?.node) return argumentValue(parameter, frame.call.node, frame.call.caller, reference);
  const values = frame.flow.graph.budget.within(() => {
    const callers = callee?.kind === "function" ? callersOf(callee, frame.flow) : undefined;
    return callers?.map((call) => argumentValue(parameter, call, frame.top(), reference));
  });
  const value = agreed(values ?? [], reference);
  return value.kind === "unknown" && value.node === reference && fallback
    ? { ...value, fallback: () => frame.top().evaluate(fallback) }
    : value;
}

/** What one call passes for a parameter. */
function argumentValue(parameter: ParameterNode, call: CallNode, caller: Frame, reference: Node): Evaluated {
  const { flow, evaluate } = caller;
  const callee = parameter.parent;
  if (callee?.kind !== "function") return unknownAt(reference);
  const given = call.items.filter((item) => parameterFor(callee, call, item) === parameter);
  const spreads = call.items.filter((item) => item.kind === "spread");

  if (parameter.takes === "items") {
    const draft = new ListDraft(evaluate);
    for (const item of given) draft.add(item);
    const list = { ...draft.content, node: call, uses: flow.usesOf(parameter), isOpen: spreads.length > 0 };
    return withListChanges(list, flow.names, evaluate);
  }
  if (parameter.takes !== "entries" && given[0]) return evaluate(valueNodeOf(given[0]));

  const keywords = new RecordDraft(evaluate);
  for (const item of call.items) if (item.kind === "spread" || given.includes(item)) keywords.add(item);
  if (parameter.takes === "entries") {
    const isNamed = (key: string) =>
      callee.parameters.some((other) => other !== parameter && other.variable.name === key);
    const entries = keywords.content.entries.filter(({ key }) => !isNamed(key));
    return withRecordChanges(
      { ...keywords.content, entries, node: call, uses: flow.usesOf(parameter) },
      flow.names,
      evaluate,
    );
  }
  const spread = keywords.get(parameter.variable.name);
  if (spread || keywords.isOpen) return spread?.value ?? unknownAt(reference);
  return parameter.fallback
    ? caller.top().evaluate(parameter.fallback)
    : { kind: "scalar", node: reference, value: undefined };
}

/** An instance that is not `exact` may be of a subclass, and may have been given the field as an argument. */
export function fieldValue(owner: ClassNode, key: string, reference: Node, frame: Frame, isExact: boolean): Evaluated {
  const { flow, evaluate } = frame.top();
  const isNamed = ({ name }: { name: string }) => name === key;
  const [declared, namesake] = flow.names.fieldsOf(owner, isNamed);
  // A setting without a default and a constant need no search of the program.
  if (declared?.role === "setting" && !declared.value) return unknownAt(reference);
  if (declared?.role === "constant" && declared.value && !namesake) return evaluate(declared.value);
  const { subclasses, calls, changes } = flow.usesOf(owner);
  const overrides = isExact ? [] : subclasses.flatMap(({ fields }) => fields.filter(isNamed));
  const fields = [...flow.names.fieldsOf(owner, isNamed), ...overrides];

  const values = fields.flatMap(({ value, role }): Evaluated[] => {
    if (role === "setting") return [{ ...unknownAt(reference), fallback: value && (() => evaluate(value)) }];
    if (value?.kind !== "function") return value ? [evaluate(value)] : [];
    return [role === "getter" ? frame.resultOf(value, undefined, reference) : unknownAt(reference)];
  });
  for (const { how, key: changed, value, node } of [...changes, ...flow.instanceUsesOf(owner).changes]) {
    if (changed === key && (how === "set" || how === "remove")) values.push(value ? evaluate(value) : unknownAt(node));
  }
  for (const call of isExact ? [] : calls.filter((each) => flow.calleeOf(each).kind === "data")) {
    const entry = entriesOf(call).find((each) => keyOf(each) === key);
    if (entry) values.push(evaluate(entry.value));
    else if (entriesOf(call).length < call.items.length) values.push(unknownAt(reference));
  }
  const value = agreed(values, reference);
  const isEnum = flow.names.lineageOf(owner).externalBase?.endsWith("Enum");
  return isEnum && value.kind === "scalar" ? { ...value, isEnum } : value;
}

/** Whether an expression names a class, and no instance. */
export const isClassName = (node: Node, { names }: Flow): boolean =>
  names.classNamedBy(withoutCasts(node)) !== undefined;
