export type Child = Node | string | false | undefined;

/** The classes of styles.css that give a colour and a symbol. */
export type Tone = "error" | "warning" | "ok" | "neutral";

const present = (children: Child[]) => children.filter((child) => child !== false && child !== undefined);

/** Creates an element. Strings become text nodes, so card text can never be markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  Object.assign(created, properties).append(...present(children));
  return created;
}

export function setChildren(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...present(children));
}

export function byId<Type extends HTMLElement>(id: string, type: new () => Type): Type {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`index.html has no ${type.name} with the id "${id}".`);
  return found;
}

export const note = (text: string): HTMLElement => element("p", { className: "note" }, text);

export const actionBar = (text: string, button: HTMLElement): HTMLElement =>
  element("div", { className: "action-bar" }, element("p", { className: "muted" }, text), button);

export const mark = (): HTMLElement => element("span", { className: "mark" });
