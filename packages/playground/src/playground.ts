import { check, firstLineOfInterest } from "./check.ts";
import { byId, element } from "./dom.ts";
import { parseTarget, type Draft } from "./draft.ts";
import { CodeEditor } from "./editor.ts";
import { guessLanguage, JSON_LANGUAGE, languageOf, LANGUAGES, type EditorLanguage } from "./languages.ts";
import { promptFor } from "./panels/verdict.ts";
import { showBusy, showNoResult, showResult } from "./results.ts";
import { forgetLink } from "./share.ts";
import { fetchExample } from "./site-files.ts";

const TYPING_PAUSE_MS = 150;

/** Holds the draft, and keeps the results up to date with it. */
export class Playground {
  readonly #languageMenu = byId("language", HTMLSelectElement);
  readonly #targetMenu = byId("target", HTMLSelectElement);
  readonly #editor: CodeEditor;
  #extension = JSON_LANGUAGE.extension;
  #example = "";
  /** Counts changes of the draft. Work that had to wait for a download is dropped if there was one meanwhile. */
  #revision = 0;
  #timer: number | undefined;
  /** Set from when a whole text arrives until its results are shown. */
  #isNewText = false;

  constructor() {
    this.#editor = new CodeEditor(byId("editor", HTMLElement), (isPastedWhole) => {
      const guess = isPastedWhole && guessLanguage(this.#editor.text);
      if (guess) this.#setExtension(guess.extension);
      this.#isNewText = isPastedWhole;
      this.#onChange();
    });
    this.#languageMenu.append(
      ...LANGUAGES.map(({ title, extension }) => element("option", { value: extension }, title)),
    );
    this.#languageMenu.addEventListener("change", () => {
      const isOwnText = ![this.#example, ""].includes(this.#editor.text);
      this.#setExtension(this.#languageMenu.value);
      if (isOwnText) this.#onChange();
      else void this.openExample();
    });
    this.#targetMenu.addEventListener("change", () => {
      this.#onChange();
    });
  }

  get draft(): Draft {
    return { text: this.#editor.text, extension: this.#extension, target: parseTarget(this.#targetMenu.value) };
  }

  open({ text, extension, target }: Draft): void {
    this.#setExtension(extension);
    this.#targetMenu.value = target ?? "";
    this.#editor.replaceText(text);
    this.#isNewText = true;
    this.#onChange();
  }

  async openExample(): Promise<void> {
    const { extension } = this.#language;
    await this.#whenLoaded(fetchExample(extension), (text) => {
      this.#example = text;
      this.open({ ...this.draft, text, extension });
    });
  }

  showFailure(headline: string, detail: string): void {
    showNoResult({ tone: "error", headline, detail }, this.#editor);
  }

  get #language(): EditorLanguage {
    return languageOf(this.#extension) ?? JSON_LANGUAGE;
  }

  #setExtension(extension: string): void {
    this.#extension = extension;
    this.#languageMenu.value = this.#language.extension;
  }

  #onChange(): void {
    this.#revision++;
    forgetLink();
    showBusy();
    window.clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => void this.#refresh(), TYPING_PAUSE_MS);
  }

  async #refresh(): Promise<void> {
    const { draft } = this;
    await this.#whenLoaded(Promise.all([check(draft), this.#language.loadHighlighting()]), ([result, highlighting]) => {
      this.#editor.highlightWith(highlighting);
      const prompt = promptFor(draft.text);
      if (prompt) showNoResult(prompt, this.#editor);
      else showResult(result, this.#editor);
      if (this.#isNewText) this.#editor.reveal(firstLineOfInterest(result));
      this.#isNewText = false;
    });
  }

  /** A failure replaces the results, so that those of an earlier text never stand for this one. */
  async #whenLoaded<Value>(loading: Promise<Value>, use: (value: Value) => void): Promise<void> {
    window.clearTimeout(this.#timer);
    const revision = ++this.#revision;
    showBusy();
    try {
      const value = await loading;
      if (revision === this.#revision) use(value);
    } catch (error) {
      if (revision !== this.#revision) return;
      const cause = error instanceof Error ? error.message : String(error);
      this.showFailure("Not checked", `Copy your text, and reload the page. The cause: ${cause}`);
    }
  }
}
