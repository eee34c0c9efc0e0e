/** What VS Code's diagnostics and the protocol's have in common. */
interface Diagnostic {
  range: { start: { line: number; character: number } };
  message: string;
  code?: string | number | { value: string | number };
}

const codeOf = ({ code }: Diagnostic) => String(typeof code === "object" ? code.value : code);

/**
 * A repeat has the same message or the same position. Neither is enough alone: ESLint's positions lag behind the
 * typing, and another release of the plugin has other messages.
 */
function keysOf(rule: string, { message, range: { start } }: Diagnostic): string[] {
  return [`${rule} ${message}`, `${rule} ${start.line}:${start.character}`];
}

/** From a file's diagnostics, makes a test of whether the ESLint plugin already shows one of ours. */
export function repeatsOfEslint(shown: readonly Diagnostic[]): (ours: Diagnostic) => boolean {
  const keys = new Set(shown.flatMap((diagnostic) => keysOf(codeOf(diagnostic), diagnostic)));
  return (ours) => keysOf(`agent-card/${codeOf(ours)}`, ours).some((key) => keys.has(key));
}
