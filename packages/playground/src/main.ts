import { decodeText, extensionOf, HOMEPAGE, MAX_BYTES, PACKAGE_NAME, supplyWasm, VERSION } from "@agent-card-lint/core";
import { byId } from "./dom.ts";
import { onFileDrop } from "./drop.ts";
import { guessLanguage, JSON_LANGUAGE, languageOf } from "./languages.ts";
import { fromFragment } from "./link.ts";
import { copy, notify } from "./notice.ts";
import { Playground } from "./playground.ts";
import { share } from "./share.ts";
import { fetchWasm } from "./site-files.ts";
import { setUpTabs } from "./tabs.ts";

const FILE_FAULTS = {
  tooLarge: "is larger than 1 MiB, which is the limit for a card",
  encoding: "is not UTF-8 text. Save it as UTF-8",
};

supplyWasm(fetchWasm);
setUpTabs();
const playground = new Playground();

async function openFile(file: File | undefined): Promise<void> {
  if (!file) return;
  // A folder can be dropped, but not read.
  const bytes = await file
    .slice(0, MAX_BYTES + 1)
    .arrayBuffer()
    .catch(() => undefined);
  const decoded = bytes && decodeText(new Uint8Array(bytes));
  if (!decoded || "fault" in decoded) {
    notify(`${file.name} ${decoded ? FILE_FAULTS[decoded.fault] : "is no file that can be read"}.`);
    return;
  }
  const text = decoded.bom + decoded.text;
  const named = extensionOf(file.name);
  const extension = languageOf(named) ? named : (guessLanguage(text) ?? JSON_LANGUAGE).extension;
  playground.open({ ...playground.draft, text, extension });
}

async function openLink(): Promise<void> {
  const { hash } = location;
  const draft = await fromFragment(hash.slice(1));
  if (draft) {
    playground.open(draft);
    history.replaceState(null, "", hash);
    return;
  }
  playground.showFailure("This link cannot be opened", "It may have been cut short. Ask for it again.");
}

const onClick = (id: string, action: () => unknown) => {
  byId(id, HTMLButtonElement).addEventListener("click", action);
};

const fileInput = byId("file", HTMLInputElement);
onClick("open", () => {
  fileInput.click();
});
onClick("example", () => playground.openExample());
onClick("share", () => share(playground.draft));
onClick("copy", () =>
  copy(playground.draft.text, {
    done: "Text copied.",
    denied: "Select the text to copy it: this browser keeps the page from the clipboard.",
  }),
);
fileInput.addEventListener("change", () => {
  void openFile(fileInput.files?.[0]);
  // Or else the same file could not be chosen again.
  fileInput.value = "";
});
onFileDrop((file) => void openFile(file));
window.addEventListener("hashchange", () => {
  if (location.hash) void openLink();
});

Object.assign(
  byId("version", HTMLAnchorElement),
  { textContent: `${PACKAGE_NAME} ${VERSION}` },
  HOMEPAGE && { href: HOMEPAGE },
);
void (location.hash ? openLink() : playground.openExample());
