import manifest from "../../../package.json" with { type: "json" };

const { name, version, homepage }: { name: string; version: string; homepage?: string } = manifest;

export const PACKAGE_NAME = name;
export const VERSION = version;
export const HOMEPAGE = homepage;

/** The public address of a rule's page. There is none until the package has a `homepage`. */
export function rulePageUrl(rule: string): string | undefined {
  return homepage && `${homepage.replace(/#.*/, "")}/blob/main/docs/rules/${rule}.md`;
}
