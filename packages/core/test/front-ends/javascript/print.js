// Writes a value as a TypeScript program that exports it as `card`, in a style that `choose` picks.
const NAME = /^[A-Za-z_$][\w$]*$/;

/** `frame` writes the statement that exports the card, given its code. */
export function printProgram(card, choose, frame) {
  const quote = choose('"', "'");
  const [lineEnd, unit, lastComma] = [choose("\n", "\r\n"), choose("  ", "    ", "\t"), choose(",", "")];
  const quotesKeys = choose(false, false, true);
  const statements = [];
  const sometimes = (oneIn) => choose(true, ...Array(oneIn - 1).fill(false));

  const literal = (text) =>
    quote === '"' ? JSON.stringify(text) : `'${JSON.stringify(text).slice(1, -1).replaceAll("'", "\\'")}'`;
  const key = (name) =>
    name === "__proto__" ? `[${literal(name)}]` : quotesKeys || !NAME.test(name) ? literal(name) : name;

  function string(text) {
    const [head, ...tail] = text;
    if (tail.length > 0 && sometimes(12)) return `${literal(head)} + ${literal(tail.join(""))}`;
    return sometimes(12) ? `\`${text.replaceAll("\\", "\\\\")}\`` : literal(text);
  }

  function brackets([open, close], printEntries, indent) {
    const entries = printEntries(indent + unit);
    if (entries.length === 0 || sometimes(2)) return `${open}${entries.join(", ")}${close}`;
    const lines = entries.map((entry, index) => {
      const comma = index < entries.length - 1 ? "," : lastComma;
      return `\n${indent}${unit}${entry}${comma}${sometimes(8) ? " // A note, { with: marks }." : ""}`;
    });
    return `${open}${lines.join("")}\n${indent}${close}`;
  }

  function written(value, indent) {
    if (typeof value === "string") return string(value);
    if (typeof value !== "object" || value === null) return String(value);
    if (Array.isArray(value)) return brackets("[]", (inner) => value.map((each) => print(each, inner)), indent);
    return brackets(
      "{}",
      (inner) => Object.entries(value).map(([name, each]) => `${key(name)}: ${print(each, inner)}`),
      indent,
    );
  }

  function print(value, indent) {
    if (!sometimes(8)) return written(value, indent);
    const code = written(value, "");
    const name = `part${statements.length}`;
    const [statement, use] = choose(
      [`const ${name} = ${code};`, name],
      [`const ${name} = Object.freeze(${code});`, name],
      [`const ${name} = { value: ${code} };`, `${name}.value`],
      [`function ${name}() {\n${unit}return ${code};\n}`, `${name}()`],
      [`const ${name} = (value) => value;`, `${name}(${code})`],
      [`const ${name} = ${code};`, Array.isArray(value) ? `[...${name}]` : `(${name} as any)`],
    );
    statements.push(statement);
    return use;
  }

  const last = frame(written(card, ""));
  return [...statements, last, ""].join("\n").replaceAll("\n", lineEnd);
}
