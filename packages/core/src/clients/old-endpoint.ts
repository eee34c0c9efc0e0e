import type { ProfileContext } from "./profile.ts";

/** For a client that needs the top-level `url` even if `additionalInterfaces` has an interface that it can use. */
export function checkTopLevelUrl({ reader, root, picked }: ProfileContext): void {
  if (picked && !root.member("url")?.value) {
    reader.record("noTopLevelUrl", picked.node.parent ?? root, `The card has no top-level "url"`, []);
  }
}

/** For a client that has no default for `preferredTransport`, and so skips the top-level `url` without it. */
export function checkPreferredTransport({ reader, root, picked }: ProfileContext, fact: string): void {
  const url = root.member("url");
  if (!picked && url?.value && !reader.field(root, "preferredTransport")) {
    reader.record("noPreferredTransport", url, fact, []);
  }
}
