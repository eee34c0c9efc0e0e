import { byId } from "./dom.ts";

const SHOWN_MS = 6000;
let timer: number | undefined;

/** Shows one line over the page for a while. Screen readers announce it. */
export function notify(message: string): void {
  const notice = byId("notice", HTMLElement);
  notice.textContent = message;
  window.clearTimeout(timer);
  timer = window.setTimeout(() => (notice.textContent = ""), SHOWN_MS);
}

/** A browser may deny the clipboard, and has none for a page that is not secure. */
export async function copy(text: string, messages: { done: string; denied: string }): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(messages.done);
  } catch {
    notify(messages.denied);
  }
}
