/** What VS Code's diagnostics and the protocol's have in common. */
interface Diagnostic {
  range: { start: { line: number; character: number } };
  message: string;
  code?: string | number | { value: string | number };
}

const codeOf = ({ code }: Diagnostic) => String(typeof code === "object" ? code.value : code);

/**
 * The message tells a repeat while ESLint's position lags behind the typing, and the position does where the
 * project's plugin is another release, with other words.
 */
function keysOf(rule: string, { message, range: { start } }: Diagnostic): string[] {
  return [`${rule} ${message}`, `${rule} ${start.line}:${start.character}`];
}

/** Gives a test for our diagnostics that the ESLint plugin has among those of the same file. */
export function repeatsOfEslint(shown: readonly Diagnostic[]): (ours: Diagnostic) => boolean {
  const keys = new Set(shown.flatMap((diagnostic) => keysOf(codeOf(diagnostic), diagnostic)));
  return (ours) => keysOf(`agent-card/${codeOf(ours)}`, ours).some((key) => keys.has(key));
}
