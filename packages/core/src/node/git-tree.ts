interface TreeEntry {
  kind: "file" | "link" | "submodule";
  /** Git's id of the content; for a submodule, of its commit. */
  id: string;
}

/** What a commit holds, by path. Folders are left out. */
export type GitTree = ReadonlyMap<string, TreeEntry>;

const KINDS: Partial<Record<string, TreeEntry["kind"]>> = { "120000": "link", "160000": "submodule" };

export const treeEntry = (mode: string, id: string): TreeEntry => ({ kind: KINDS[mode] ?? "file", id });

/** Reads the output of `git ls-tree -r -z`: `100644 blob 1a2b…\tpath\0` for each file. */
export function parseTree(listing: string): GitTree {
  const entries = listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g);
  return new Map([...entries].map(([, mode = "", id = "", path = ""]) => [path, treeEntry(mode, id)]));
}
