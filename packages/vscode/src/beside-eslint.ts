import { languages, type Diagnostic, type Disposable, type Uri } from "vscode";
import type { Middleware } from "vscode-languageclient";
import { repeatsOfEslint } from "./eslint-repeats.ts";
import { SECTION } from "./names.ts";

/** Shows the server's diagnostics, but not those that the ESLint plugin shows. Either may be first to report. */
export class DiagnosticsBesideEslint implements Disposable {
  readonly #collection = languages.createDiagnosticCollection(SECTION);
  /** All that the server has published, by URI. */
  readonly #published = new Map<string, Diagnostic[]>();
  readonly #listener = languages.onDidChangeDiagnostics(({ uris }) => {
    for (const uri of uris) {
      const wanted = this.#wantedAt(uri);
      // Showing them raises this event again.
      if (!this.#isShown(uri, wanted)) this.#collection.set(uri, wanted);
    }
  });

  readonly middleware: Middleware = {
    handleDiagnostics: (uri, diagnostics) => {
      if (diagnostics.length > 0) this.#published.set(uri.toString(), diagnostics);
      else this.#published.delete(uri.toString());
      this.#collection.set(uri, this.#wantedAt(uri));
    },
    // ESLint offers the fixes of its own findings.
    async provideCodeActions(document, range, context, token, next) {
      const isRepeat = repeatsOfEslint(languages.getDiagnostics(document.uri));
      const actions = await next(document, range, context, token);
      return actions?.filter((action) => !("diagnostics" in action && action.diagnostics?.some(isRepeat)));
    },
  };

  dispose(): void {
    this.#listener.dispose();
    this.#collection.dispose();
  }

  #wantedAt(uri: Uri): Diagnostic[] {
    const published = this.#published.get(uri.toString());
    if (!published) return [];
    const isRepeat = repeatsOfEslint(languages.getDiagnostics(uri));
    return published.filter((diagnostic) => !isRepeat(diagnostic));
  }

  #isShown(uri: Uri, diagnostics: Diagnostic[]): boolean {
    const shown = this.#collection.get(uri) ?? [];
    return shown.length === diagnostics.length && shown.every((diagnostic, index) => diagnostic === diagnostics[index]);
  }
}
