// Prints a card as a Python program in a random style. Its `build()` returns the card.

const SCHEME_CLASSES = {
  apiKey: "APIKeySecurityScheme",
  http: "HTTPAuthSecurityScheme",
  oauth2: "OAuth2SecurityScheme",
  openIdConnect: "OpenIdConnectSecurityScheme",
  mutualTLS: "MutualTLSSecurityScheme",
};
const CLASSES = [
  [/^$/, "AgentCard"],
  [/^\/\w+Interfaces\/\d+$/, "AgentInterface"],
  [/^\/provider$/, "AgentProvider"],
  [/^\/capabilities$/, "AgentCapabilities"],
  [/\/extensions\/\d+$/, "AgentExtension"],
  [/^\/skills\/\d+$/, "AgentSkill"],
  [/\/securityRequirements\/\d+$/, "SecurityRequirement"],
  [/\/securityRequirements\/\d+\/schemes\/[^/]+$/, "StringList"],
  [/^\/securitySchemes\/[^/]+$/, "SecurityScheme"],
  [/\/apiKeySecurityScheme$/, SCHEME_CLASSES.apiKey],
  [/\/httpAuthSecurityScheme$/, SCHEME_CLASSES.http],
  [/\/oauth2SecurityScheme$/, SCHEME_CLASSES.oauth2],
  [/\/openIdConnectSecurityScheme$/, SCHEME_CLASSES.openIdConnect],
  [/\/mtlsSecurityScheme$/, "MutualTlsSecurityScheme"],
  [/\/flows$/, "OAuthFlows"],
  [/\/clientCredentials$/, "ClientCredentialsOAuthFlow"],
  [/\/authorizationCode$/, "AuthorizationCodeOAuthFlow"],
];
const OLD_ENUMS = {
  JSONRPC: "TransportProtocol.jsonrpc",
  "HTTP+JSON": "TransportProtocol.http_json",
  header: "In.header",
};

const snakeCase = (key) => key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

class Printer {
  definitions = [];
  imported = new Set();

  constructor(choose, generation) {
    this.choose = choose;
    this.generation = generation;
    this.quote = choose('"', "'");
    this.step = choose("    ", "  ", "\t");
    this.prefix = choose("", "", "t.", "a2a.types.");
    this.usesCamelCase = generation === "0.x" && choose(false, true);
  }

  program(card) {
    const expression = this.value(card, "", this.step);
    const imports = { "": `from a2a.types import ${this.importList()}`, "t.": "import a2a.types as t" };
    const header = this.generation ? (imports[this.prefix] ?? "import a2a.types") : "# The card.";
    const body = this.choose(`return ${expression}`, `card = ${expression}\n${this.step}return card`);
    const text = [header, ...this.definitions, `def build():\n${this.step}${body}\n`].join("\n\n");
    return text.replaceAll("\n", this.choose("\n", "\r\n"));
  }

  importList() {
    const names = [...this.imported].sort();
    return this.choose(names.join(", "), this.entries("(", names, ")", ""));
  }

  sdkName(name) {
    this.imported.add(name.split(".")[0]);
    return this.prefix + name;
  }

  /** Some values stand behind a constant, a class constant or a helper. */
  value(value, path, indent) {
    const way = path === "" ? "here" : this.choose(...Array(12).fill("here"), "constant", "class", "helper");
    if (way === "here") return this.written(value, path, indent);
    const code = this.written(value, path, way === "constant" ? "" : this.step);
    const name = `part_${this.definitions.length}`;
    const [definition, use] = {
      constant: [`${name} = ${code}`, name],
      class: [`class ${name}:\n${this.step}VALUE_${name} = ${code}`, `${name}.VALUE_${name}`],
      helper: [`def ${name}():\n${this.step}return ${code}`, `${name}()`],
    }[way];
    this.definitions.push(definition);
    return use;
  }

  written(value, path, indent) {
    const inner = indent + this.step;
    if (typeof value === "string") {
      const member = this.generation === "0.x" && /(ransport|\/in)$/.test(path) && OLD_ENUMS[value];
      return member && this.choose(true, false) ? this.sdkName(member) : this.string(value);
    }
    if (Array.isArray(value)) {
      return this.entries(
        "[",
        value.map((item, index) => this.value(item, `${path}/${index}`, inner)),
        "]",
        indent,
      );
    }
    if (typeof value !== "object" || value === null)
      return { true: "True", false: "False", null: "None" }[value] ?? String(value);

    const name = this.generation && !path.includes("/params") && CLASSES.find(([pattern]) => pattern.test(path))?.[1];
    if (name === "SecurityScheme" && this.generation === "0.x") return this.oldScheme(value, path, indent);
    return name ? this.call(name, value, path, indent) : this.dict(value, path, indent);
  }

  dict(value, path, indent) {
    const pairs = Object.entries(value).map(
      ([key, member]) => `${this.literal(key)}: ${this.value(member, `${path}/${key}`, indent + this.step)}`,
    );
    return this.entries("{", pairs, "}", indent);
  }

  call(name, value, path, indent) {
    const keywords = Object.entries(value).map(([key, member]) => {
      const keyword = key === "in" ? "in_" : this.usesCamelCase ? key : snakeCase(key);
      return `${keyword}=${this.value(member, `${path}/${key}`, indent + this.step)}`;
    });
    return this.entries(`${this.sdkName(name)}(`, keywords, ")", indent);
  }

  oldScheme({ type, ...fields }, path, indent) {
    const way = this.choose("bare", "root", "positional", "keywords");
    if (way === "keywords") return this.call("SecurityScheme", { type, ...fields }, path, indent);
    const scheme = this.call(SCHEME_CLASSES[type], this.choose(fields, { ...fields, type }), path, indent);
    return way === "bare" ? scheme : `${this.sdkName("SecurityScheme")}(${way === "root" ? "root=" : ""}${scheme})`;
  }

  entries(open, entries, close, indent) {
    if (entries.length === 0 || this.choose(true, false)) return open + entries.join(", ") + close;
    const lines = entries.map((entry, index) => {
      const comma = index < entries.length - 1 ? "," : this.choose(",", "");
      return `${indent}${this.step}${entry}${comma}${this.choose("", "", "", "  # A note, with ) and 🌊.")}\n`;
    });
    return `${open}\n${lines.join("")}${indent}${close}`;
  }

  literal(text, quote = this.quote) {
    const escaped = text.replace(/[\\"']/g, "\\$&");
    return quote + (quote.length === 3 ? escaped : escaped.replaceAll("\n", "\\n")) + quote;
  }

  string(text) {
    const [first = "", ...rest] = text;
    return this.choose(
      ...Array(6).fill(this.literal(text)),
      this.literal(text, this.quote.repeat(3)),
      `f${this.literal(text.replace(/[{}]/g, "$&$&"))}`,
      `(${this.literal(first)} ${this.literal(rest.join(""))})`,
      this.literal(text).replace(
        /[^\0-~]/gu,
        (character) => `\\U${character.codePointAt(0).toString(16).padStart(8, "0")}`,
      ),
    );
  }
}

/** Without a generation of the SDK, the card is a dict. */
export const printPython = (generation) => (card, choose) => new Printer(choose, generation).program(card);
