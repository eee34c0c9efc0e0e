import { byteLength, MAX_BYTES } from "@agent-card-lint/core";
import { check, holdsSecret } from "./check.ts";
import { byId } from "./dom.ts";
import type { Draft } from "./draft.ts";
import { toFragment } from "./link.ts";
import { copy, notify } from "./notice.ts";

async function confirmSharingSecret(): Promise<boolean> {
  const dialog = byId("secret-warning", HTMLDialogElement);
  // Escape leaves the last answer in place.
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => {
    dialog.addEventListener("close", resolve, { once: true });
  });
  return dialog.returnValue === "share";
}

/** Puts a link to the draft in the address bar and on the clipboard. Nothing else writes a card to the history. */
export async function share(draft: Draft): Promise<void> {
  if (byteLength(draft.text) > MAX_BYTES) {
    notify("The text is larger than 1 MiB, which no link can carry.");
    return;
  }
  if (holdsSecret(await check(draft)) && !(await confirmSharingSecret())) return;
  history.replaceState(null, "", `#${await toFragment(draft)}`);
  await copy(location.href, {
    done: "Link copied. It carries the whole text.",
    denied: "Copy the link from the address bar: this browser keeps the page from the clipboard.",
  });
}

/** Takes a link out of the address bar once it no longer leads to what the page shows. */
export function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}
