// The one syntax tree that every language is lowered to. It keeps what decides a value, and where that value goes:
//
//   values     literal, template, list, record (of entries), spread, name, member, call, choice, cast, import, opaque
//   structure  bind, write, function (of parameters), return, class (of fields), block
//
// There is no control flow: a block is code that may or may not run. Whatever a lowering does not know becomes `opaque`,
// which keeps its children and is safe, since a value that flows into it counts as handed to unseen code. Scope rules
// stay in the lowering, which ties each name to its `Variable`. A type is lowered like the expression that names it.
import type { Place } from "../../contract/place.ts";
import type { Range } from "../../json/range.ts";

/** One declared name. The lists are filled when its module is indexed. */
export interface Variable {
  name: string;
  definitions: (BindNode | ParameterNode)[];
  references: NameNode[];
  /** Set on `this` or `self`. All the methods of a class share that variable. */
  selfOf?: ClassNode;
}

/** A node stands in its tree once. */
interface NodeBase extends Place {
  parent?: Node;
}

export interface LiteralNode extends NodeBase {
  kind: "literal";
  /** `undefined` is JavaScript's, which JSON leaves out. */
  value: undefined | null | boolean | number | string;
}

/** A string of parts: an f-string, a template or a format call. */
export interface TemplateNode extends NodeBase {
  kind: "template";
  parts: Node[];
  /** Set for `a + b`, which may also join lists or add numbers. */
  isSum?: boolean;
}

export interface ListNode extends NodeBase {
  kind: "list";
  items: Node[];
  /** With both brackets. None where an item cannot safely be added or removed. */
  brackets?: Range;
  /** Set for the arguments of a call, where one list by itself stands for its items: `List.of(array)`. */
  isVariadic?: boolean;
}

/** A dict, an object, a Go struct, a C# initialiser or a Java builder chain. */
export interface RecordNode extends NodeBase {
  kind: "record";
  type?: Node;
  /** Entries, spreads, and any positional arguments of the type's constructor. */
  items: Node[];
  brackets?: Range;
}

/** `key: value` in a record, or a keyword argument. A written key is a literal. */
export interface EntryNode extends NodeBase {
  kind: "entry";
  key: Node;
  value: Node;
}

export interface SpreadNode extends NodeBase {
  kind: "spread";
  value: Node;
  of: "items" | "entries";
}

export interface NameNode extends NodeBase {
  kind: "name";
  name: string;
  /** None for a name that the file does not declare: a builtin, or one that a wildcard import brings. */
  variable?: Variable;
}

/** `a.b`, `a["b"]` or `a[0]`. Without a key it is any entry, as a loop takes them. */
export interface MemberNode extends NodeBase {
  kind: "member";
  object: Node;
  key?: Node;
}

export interface CallNode extends NodeBase {
  kind: "call";
  callee: Node;
  /** Positional arguments, keyword entries and spreads. */
  items: Node[];
  brackets?: Range;
}

/** One of several values: `a ? b : c`. In `a ?? b` and `a or b`, which have no condition, the last is the default. */
export interface ChoiceNode extends NodeBase {
  kind: "choice";
  condition?: Node;
  options: Node[];
}

/** A value that passes through unchanged: `x as T`, `await x`, `&x` or `(x)`. */
export interface CastNode extends NodeBase {
  kind: "cast";
  value: Node;
  type?: Node;
}

/** A module or package as a value. `from a.b import c` binds `c` to the member `c` of the import `a.b`. */
export interface ImportNode extends NodeBase {
  kind: "import";
  specifier: string;
  /** Set for the default export. */
  isDefault?: boolean;
}

export interface OpaqueNode extends NodeBase {
  kind: "opaque";
  children: Node[];
  /** Set where it keeps no child: it `reads` their content, as `a == b` does, or only `tests` them, as `not a` does. */
  use?: "reads" | "tests";
}

/** An assignment to a variable. Without a value it only declares one. */
export interface BindNode extends NodeBase {
  kind: "bind";
  variable: Variable;
  value?: Node;
  type?: Node;
}

/** An assignment to a member. Without a value it deletes the member. */
export interface WriteNode extends NodeBase {
  kind: "write";
  target: MemberNode;
  value?: Node;
}

export interface ParameterNode extends NodeBase {
  kind: "parameter";
  variable: Variable;
  /** `items` is `*args`, `entries` is `**kwargs`, and `keyword` can be passed only by name. */
  takes: "one" | "keyword" | "items" | "entries";
  fallback?: Node;
  type?: Node;
}

export interface FunctionNode extends NodeBase {
  kind: "function";
  parameters: ParameterNode[];
  body: Node[];
  /** Of its result. */
  type?: Node;
  /** Decorators, annotations and attributes. */
  decorators: Node[];
  /** Set where a decorator or a framework may call it, or change its result. */
  isWrapped?: boolean;
}

export interface ReturnNode extends NodeBase {
  kind: "return";
  value: Node;
}

/** An attribute or a method. A bare name that means a field is lowered to a member of the class's `self`. */
export interface FieldNode extends NodeBase {
  kind: "field";
  name: string;
  value?: Node;
  type?: Node;
  /** The value of a `setting` is only a default, which the environment may replace. No code can replace a `constant`. */
  role?: "constructor" | "getter" | "setting" | "constant";
  /** The names under which its value is read, where they are not its own. */
  aliases?: string[];
  /** How a tag or an annotation has it serialised. A null name leaves it out. An object is never `empty`, but can be `zero`. */
  wire?: { name: string | null; omits?: "empty" | "zero" };
}

/** A class, struct, interface or enum. */
export interface ClassNode extends NodeBase {
  kind: "class";
  name: string;
  self: Variable;
  bases: Node[];
  /** Set where it only adds methods to its base, which another file declares under the same name. */
  isExtension?: boolean;
  fields: FieldNode[];
  /** All else that it holds, such as decorators and initialiser blocks. */
  body: Node[];
}

/** A branch, a loop or a handler. The condition is only tested. */
export interface BlockNode extends NodeBase {
  kind: "block";
  condition?: Node;
  body: Node[];
}

export type Node =
  | LiteralNode
  | TemplateNode
  | ListNode
  | RecordNode
  | EntryNode
  | SpreadNode
  | NameNode
  | MemberNode
  | CallNode
  | ChoiceNode
  | CastNode
  | ImportNode
  | OpaqueNode
  | BindNode
  | WriteNode
  | ParameterNode
  | FunctionNode
  | ReturnNode
  | FieldNode
  | ClassNode
  | BlockNode;

export type NodeOf<Kind extends Node["kind"]> = Extract<Node, { kind: Kind }>;

/** What a lowering makes of a file. */
export interface Lowered {
  body: Node[];
  /** The variables that other files can name. */
  exports: Map<string, Variable>;
  /** The export that an import of the whole file gives: `module.exports = x`, or the value of a JSON file. */
  whole?: Variable;
  /** The imports whose members need no prefix: `from a import *`, `using A;` or the file's own package. */
  wildcards?: Node[];
  /** The imports whose members this file exports too. Both lists name nodes of `body`. */
  reexports?: Node[];
}
