// What code outside the repository does with a value. A call that no row matches is unseen code.
import type { PlaceInRepository } from "../../contract/repository.ts";

/**
 * An effect acts on its subject: the object of a method, or else one argument. The other arguments are its operands.
 * The last four act on every argument, and on the object of a method only if the call has no positional one.
 */
export type Effect =
  /** Gives the subject itself, and hands it to any callback: `Object.freeze(x)`, `x.then(f)`. */
  | "returns"
  /** Gives a new list or record with the content of the subject and of the operands: `dict(x, a=1)`, `a.concat(b)`. */
  | "copies"
  /** Makes an instance from a dict: `AgentCard.model_validate(x)`, `ParseDict(x, AgentCard())`. */
  | "parses"
  /** Reads JSON text: `JSON.parse(x)`. */
  | "decodes"
  /** Gives the entry under the first operand: `x.get("a")`. */
  | "gets"
  /** Gives one of the subject's entries, or several in any order. A callback is handed each: `x.find(f)`, `x.map(f)`. */
  | "picks"
  | "iterates"
  /** Changes the subject: `x.append(a)`, `x.extend(a)`, `x.update(a)`, `x.put(k, a)`, `x.pop(k)`, `x.sort()`. */
  | "appends"
  | "extends"
  | "merges"
  | "puts"
  | "removes"
  | "rearranges"
  /** Gives a setting by its name, with the first operand as its default: `os.getenv("HOST", "localhost")`. */
  | "configures"
  /** Gives a list's items as one string. Either the subject or the operand is the separator: `x.join(", ")`. */
  | "joins"
  /** Gives text that holds the subject and the operands: `urljoin(x, a)`, `x.replace(a, b)`. */
  | "formats"
  /** Looks at the content of the subject and the operands: `len(x)`, `x.includes(a)`. */
  | "reads"
  /** Looks at no content: `isinstance(x, dict)`. */
  | "tests"
  | "logs"
  /** Serialises it, or sends it as it is: `json.dumps(x)`, `response.json(x)`. */
  | "sends"
  /** Publishes it as the agent's card. */
  | "serves"
  /** Calls the agent that it describes. */
  | "consumes";

/** How a framework makes a card of a call's arguments. The agent is the argument `agent`, or the first one. */
export interface CardRecipe {
  /** As reports name it. */
  framework: string;
  /** Of the function or the class. */
  name: string;
  /** For each field by its wire name, the argument that gives it. `agent.name` is an argument of the agent. */
  fields: Record<string, string>;
  /** The fields whose form depends on the framework's release, and which count as unknown. */
  unread?: readonly string[];
  /** The `argument` where it is given, and else the `template`, in which `{host}` stands for that argument. */
  url: { argument?: string; template: string; normalise?: (url: string) => string };
  /** Of fields, and of the template's arguments. */
  defaults: Record<string, string>;
  /** By field, a sentence that names the argument to set, for a finding on a value that the framework supplies. */
  notes: Record<string, string>;
  /** Matches the paths of the framework's classes for an agent. */
  agent?: RegExp;
  /** The argument for a card of the author's own, with which the framework builds none. */
  ownCard?: string;
  /** The method or the attribute of the call's result that gives the card. */
  card?: string;
  /** Matches the members of the call's result that publish the card, where a program may use only its others. */
  publishedBy?: RegExp;
  /** The method of the call's result whose arguments replace the call's, unless the project's release ignores them. */
  replacedBy?: { method: string; isIgnoredIn(repository: PlaceInRepository): boolean };
}

/** The first row that matches decides. */
export interface LibraryRow {
  /** Matches the callee's path, which has `()` for each call on the way: `logging.getLogger().info`. */
  function?: RegExp;
  /** Matches the name of a method of any object whose class is not the repository's. */
  method?: RegExp;
  /** Set where the row is for the overload with that many arguments. */
  arity?: number;
  /** A function is one that turns a string into another, given the other arguments: `x.strip("/")`. */
  effect: Effect | ((text: string, ...operands: string[]) => string);
  /** The argument that is the subject, where that is not a function's first one or a method's object. */
  subject?: number;
  /** Where the card is passed by name, for `serves`, or where the changes are, for `copies`: `model_copy(update=…)`. */
  keyword?: RegExp;
  /** For `serves`, where the call builds the card. Its subject is then no card. */
  builds?: CardRecipe;
  /** For `copies`, where the result is of one kind whatever the subject is: `list(x)` gives the keys of a dict. */
  makes?: "list" | "record";
}
