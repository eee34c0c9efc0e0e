import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isObject, parseJson, type JsonObject } from "../packages/core/src/json/value.ts";

const example = parseJson(readFileSync("examples/valid/agent-card.json", "utf8"));

function cardWith(skills: JsonObject[]): string {
  if (!isObject(example)) throw new Error("The example is no card.");
  return `${JSON.stringify({ ...example, skills }, null, 2)}\n`;
}

const skill = (id: string): JsonObject => ({
  id: `report-${id}`,
  name: `Report ${id}`,
  description: "Summarises the deliveries of one depot for a week, with delays and their causes.",
  tags: ["delivery", "reporting"],
  examples: ["How did the northern depot do last week?"],
});

/** The valid example, with two interfaces and OAuth, grown to 3 KB. No two have the same text. */
export const cleanCard = (seed: number): string =>
  cardWith(Array.from({ length: 6 }, (_, index) => skill(`${seed}-${index}`)));

/** Each skill has two faults that `--fix` corrects. */
export const faultyCard = (faults: number): string =>
  cardWith(
    Array.from({ length: faults / 2 }, (_, index) => ({
      ...skill(`${index}`),
      tags: "delivery",
      inputModes: ["text"],
    })),
  );

/** Each tag is a number. It is on one line, to stay within the size limit. */
export const cardWithBadTags = (count: number): string =>
  JSON.stringify(parseJson(cardWith([{ ...skill("0"), tags: Array<number>(count).fill(1) }])));

const V03_EXAMPLE = readFileSync("examples/v03/agent-card.json", "utf8");

/** The v0.3 example, with a name of its own. */
export const v03Card = (seed: number): string => V03_EXAMPLE.replace(/"name": "/, `$&${seed} `);

/** Fills a new folder with cards, and gives its path. */
export function writeCards(parent: string, count: number, cardAt: (index: number) => string): string {
  const folder = join(parent, `${count}-cards`);
  mkdirSync(folder, { recursive: true });
  for (let index = 0; index < count; index++) writeFileSync(join(folder, `${index}.agent-card.json`), cardAt(index));
  return folder;
}

/** Fills a folder with Python and TypeScript files of 4 KB that hold no card, a hundred to a subfolder. */
export function writeSourceFiles(folder: string, count: number): string {
  for (let index = 0; index < count; index++) {
    const subfolder = join(folder, `part${Math.floor(index / 100)}`);
    const [extension, code] =
      index % 2 === 0
        ? ["py", `def delay_${index}(parcel):\n    return parcel.arrival - parcel.promise\n\n`]
        : ["ts", `export const delay${index} = (parcel) => parcel.arrival - parcel.promise;\n`];
    mkdirSync(subfolder, { recursive: true });
    writeFileSync(join(subfolder, `module${index}.${extension}`), code.repeat(60));
  }
  return folder;
}
