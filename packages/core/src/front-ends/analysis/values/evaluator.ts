// Works out what an expression is, as far as the code alone tells. It runs nothing.
import type { CallNode, ChoiceNode, FunctionNode, MemberNode, Node, TemplateNode } from "../../tree/nodes.ts";
import type { Memo } from "../memo.ts";
import type { Flow } from "../uses/flow.ts";
import { callValue, entryValue, finishList } from "./calls.ts";
import { ListDraft } from "./containers.ts";
import { agreed, isNothing, unknownAt, type Evaluated } from "./evaluated.ts";
import type { Frame } from "./frame.ts";
import { isString, joinStrings } from "./strings.ts";
import { fieldValue, isClassName, variableValue } from "./variables.ts";

/** Helpers that each call the next twice would take exponential time. */
const MAX_FRAMES = 5000;

export class Evaluator {
  readonly top: Frame;
  #frames = 0;

  constructor(
    private readonly flow: Flow,
    private readonly memo: Memo,
  ) {
    this.top = this.#newFrame();
  }

  /** Starts the count of calls again, for the next file. */
  resetBudget(): void {
    this.#frames = 0;
  }

  #newFrame(call?: Frame["call"]): Frame {
    const frame: Frame = {
      flow: this.flow,
      call,
      top: () => this.top,
      evaluate: this.memo.of((node: Node) => {
        this.memo.note(node.file.path);
        return valueOf(node, frame);
      }, unknownAt),
      resultOf: (callee, node, at) => this.#resultOf(callee, node, at, frame),
    };
    return frame;
  }

  #resultOf(callee: FunctionNode, node: CallNode | undefined, at: Node, caller: Frame): Evaluated {
    for (let frame = caller; frame.call; frame = frame.call.caller)
      if (frame.call.callee === callee) return unknownAt(at);
    if (++this.#frames > MAX_FRAMES) return unknownAt(at);
    const { evaluate } = callee.parameters.length > 0 ? this.#newFrame({ node, callee, caller }) : this.top;
    const results = this.flow.graph
      .moduleOf(callee)
      .returnsOf(callee)
      .map(({ value }) => evaluate(value));
    return callee.isWrapped ? { ...unknownAt(at), alternatives: () => results } : agreed(results, at);
  }
}

function valueOf(node: Node, frame: Frame): Evaluated {
  switch (node.kind) {
    case "literal":
      return { kind: "scalar", node, value: node.value };
    case "template":
      return templateValue(node, frame);
    case "list": {
      const draft = new ListDraft(frame.evaluate);
      const [only, other] = node.isVariadic ? node.items.map(frame.evaluate) : [];
      if (only?.kind === "list" && !other) draft.extend(only);
      else for (const item of node.items) draft.add(item);
      return finishList(draft, node, frame);
    }
    case "record":
      return callValue(node, frame);
    case "call":
      return constantAt(node, frame) ?? callValue(node, frame);
    case "name":
    case "import":
    case "member":
      return referenceValue(node, frame);
    case "choice":
      return choiceValue(node, frame);
    case "cast":
      return frame.evaluate(node.value);
    default:
      return unknownAt(node);
  }
}

/** None for a helper or a field of the repository that gives a constant, since the value is written in there. */
function constantAt(node: Node, { flow }: Frame): Evaluated | undefined {
  const source = node.kind === "call" ? node.callee : node.kind === "member" ? node.object : node;
  const path = flow.names.pathOf(source) && flow.names.pathOf(node);
  const constant = path === undefined ? undefined : flow.graph.dialect.sdk.constant(path);
  return constant && { kind: "scalar", node, ...constant, constant: path };
}

function referenceValue(node: Node, frame: Frame): Evaluated {
  const binding = frame.flow.names.bindingOf(node);
  if (binding?.kind === "variable") return variableValue(binding.variable, node, frame);
  if (binding?.kind === "broken") return { kind: "unknown", node, syntaxError: binding.syntaxError };
  return constantAt(node, frame) ?? (node.kind === "member" ? memberValue(node, frame) : unknownAt(node));
}

function memberValue(node: MemberNode, frame: Frame): Evaluated {
  const owner = frame.evaluate(node.object);
  const key = node.key && frame.evaluate(node.key);
  const entry = entryValue(owner, key, node);
  if (entry) return entry;
  if (key?.kind !== "scalar") return { ...unknownAt(node, owner), alternatives: () => anyEntryOf(owner, key) };
  if (owner.kind === "scalar" && owner.isEnum && key.value === "value") return { ...owner, isEnum: false };

  const made = owner.kind === "record" ? owner.type?.class : undefined;
  const holder = made ?? frame.flow.names.classOf(node.object);
  if (!holder) return { ...unknownAt(node, owner), alternatives: () => memberOptions(owner, key, node) };
  const read = (isExact: boolean) => fieldValue(holder, String(key.value), node, frame, isExact);
  if (made !== undefined || isClassName(node.object, frame.flow)) return read(true);
  return frame.flow.graph.budget.within(() => read(false)) ?? unknownAt(node);
}

/** What `URLS[stage]` may be, or an item in a loop. A loop over a record may give its keys instead. */
function anyEntryOf(owner: Evaluated, key: Evaluated | undefined): Evaluated[] {
  if (owner.kind === "list") return owner.items.map(({ value }) => value);
  return owner.kind === "record" && key && !isString(key) ? owner.entries.map(({ value }) => value) : [];
}

/** What `(a or b).url` may be. A member of a string, as in `new URL("…").href`, is taken to hold its text. */
function memberOptions(owner: Evaluated, key: Evaluated, node: Node): Evaluated[] {
  const options = owner.kind === "unknown" ? (owner.alternatives?.() ?? []) : [];
  return options.flatMap((option) => (isString(option) ? option : (entryValue(option, key, node) ?? [])));
}

function templateValue(node: TemplateNode, frame: Frame): Evaluated {
  const values = node.parts.map(frame.evaluate);
  if (node.isSum && values.some(({ kind }) => kind === "list")) {
    const draft = new ListDraft(frame.evaluate);
    for (const value of values) draft.extend(value);
    return finishList(draft, node, frame);
  }
  // In `port + 1 + "/"`, the numbers are added first.
  const start = node.isSum ? values.findIndex(isString) : 0;
  if (start === -1) return unknownAt(node);
  const areNumbers = start > 1 && values.slice(0, start).some(({ kind }) => kind === "scalar");
  return joinStrings(areNumbers ? [unknownAt(node), ...values.slice(start)] : values, node);
}

function choiceValue(node: ChoiceNode, { evaluate }: Frame): Evaluated {
  const options = node.options.map(evaluate);
  if (node.condition) return agreed(options, node);
  const left = options.filter((option, index) => !isNothing(option) || index === options.length - 1);
  const [first, last] = [left[0], left.at(-1)];
  const isTruthy =
    first?.kind === "scalar"
      ? Boolean(first.value)
      : first?.kind === "list"
        ? first.items.length > 0
        : first?.kind === "record";
  if (first && (isTruthy || first === last)) return first;
  return { ...unknownAt(node, first), alternatives: () => left, fallback: last && (() => last) };
}
