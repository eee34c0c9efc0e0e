import semver from "semver";
import { expect, it } from "vitest";
import { read, ROOT } from "./support/folder.js";

const { packages } = JSON.parse(read(ROOT, "package-lock.json"));
const oldestOfEachNode = packages[""].engines.node.split("||").map((range) => semver.minVersion(range).version);

// Where this fails after an update, lock the last release of that package that still supports the Node.
it.each(oldestOfEachNode)("locks nothing that npm would warn of on Node %s", (node) => {
  const unsupported = Object.entries(packages)
    .filter(([, { engines, optional }]) => !optional && !semver.satisfies(node, engines?.node ?? "*"))
    .map(([path, { version, engines }]) => `${path}@${version} needs ${engines.node}`);
  expect(unsupported).toEqual([]);
});
