// What the rest of a program means for a card's findings and fixes.
import { describe, expect, it } from "vitest";
import { findingsIn, fixedText, IMPORT, object, oldObject } from "./support.js";

const rulesIn = (text, options) => findingsIn(text, options).map(({ rule }) => rule);
const IMPORTER = 'import { card } from "./card";\n';

describe("a blank URL", () => {
  const text = `${IMPORT}export const card: AgentCard = ${oldObject({ url: `""` })};\n`;

  it.each([
    "// send({ ...card, url });",
    "ctx.body = card;",
    "const view = <p title={card}>{card.name}</p>;",
    `import { generateAgentCardSignature as signer } from "@a2a-js/sdk"; res.json(await signer(key)(card));`,
  ])("is an error beside %s", (code) => {
    expect(rulesIn(text, { files: { "src/main.tsx": IMPORTER + code } })).toEqual(["interface-url"]);
  });

  it.each([
    ["export const cardAt = (url: string) => ({ url: url.trim(), ok: { ...card, url } });", {}],
    ["", { "src/main.ts": `${IMPORTER}card.url = url;` }],
    ["", { "src/main.tsx": `${IMPORTER}const view = <Server card={card} />;` }],
    [
      "",
      {
        "tsconfig.json": `{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }`,
        "src/api/[[...path]]/route.ts": 'import { card } from "@/card";\nsend({ ...card, url });',
      },
    ],
  ])("is none where other code may fill it in (%#)", (after, files) => {
    expect(rulesIn(text + after, { files })).toEqual([]);
  });

  it("is not moved where another file fills it in by its key", () => {
    const untyped = `export const card = ${oldObject({ url: `""` })};`;
    const files = { "src/main.ts": `${IMPORTER}card.url = url;` };
    expect(fixedText(untyped, { files, config: { target: "1.0" } })).toBe(untyped);
  });
});

describe("a fix is only a suggestion", () => {
  const withText = `const card = ${object({ defaultInputModes: `["text"]` })};\n`;
  const withHistory = `const card = ${object({ capabilities: "{ stateTransitionHistory: false }" })};\n`;

  it.each([
    [withHistory, "console.log(card.capabilities.stateTransitionHistory);"],
    [withText, "export const takes = (type) => card.defaultInputModes.includes(type);"],
    [withText, `type Mode = "text" | "file";`],
  ])("where other code needs what it would change (%#)", (text, after) => {
    expect(findingsIn(text)).toMatchObject([{ fixable: true }]);
    expect(findingsIn(text + after)).toMatchObject([{ fixable: false, heldBack: { reason: "shared" } }]);
  });
});
