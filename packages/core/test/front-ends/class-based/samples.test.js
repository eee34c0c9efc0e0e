// Each sample is a program, with the card that it served when it was run on its SDK.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findingsOf } from "../analysis/support.js";
import { servedBy } from "./support.js";

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

/** Without what the SDK adds to every card, and what says no more than an omitted field does. */
const withoutAdded = (json, added) =>
  JSON.parse(json, (key, value) => {
    const isEmpty = value === null || value === false || (key === "extensions" && value.length === 0);
    return isEmpty || added.includes(key) ? undefined : value;
  });

test.each([
  ["java/samples/0.3", "Tides.java", ["additionalInterfaces"]],
  ["java/samples/1.0", "Tides.java", ["preferredTransport"]],
  ["csharp/samples/0.3", "Program.cs", ["additionalInterfaces"]],
  ["csharp/samples/1.0", "Program.cs", []],
])("%s is read as it is served, and has no finding", (folder, name, added) => {
  const files = { [name]: read(`${folder}/${name}`) };

  expect(servedBy(files)).toEqual(withoutAdded(read(`${folder}/served.json`), added));
  expect(findingsOf(files)).toEqual([]);
});
