import { join } from "node:path";
import ts from "typescript";
import { ROOT } from "../../../../../test/support/folder.js";

/** The compiler's errors in each program, with the SDK's import led to the given package. */
export function typeErrors(programs, sdk) {
  const texts = new Map(
    programs.map((text, index) => [
      join(ROOT, `program${index}.mts`).replaceAll("\\", "/"),
      text.replaceAll("@a2a-js/sdk", sdk),
    ]),
  );
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    lib: ["es2015"],
    types: [],
    skipLibCheck: true,
    noEmit: true,
  };
  const settings = ts.convertCompilerOptionsFromJson(compilerOptions, ROOT).options;
  const host = ts.createCompilerHost(settings);
  host.readFile = (path) => texts.get(path) ?? ts.sys.readFile(path);
  const program = ts.createProgram([...texts.keys()], settings, host);
  return [...texts].flatMap(([path, text]) =>
    ts
      .getPreEmitDiagnostics(program, program.getSourceFile(path))
      .map(({ messageText }) => `${ts.flattenDiagnosticMessageText(messageText, "\n")}\n${text}`),
  );
}
