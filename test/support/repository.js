/** A repository whose files are given as `{ path: text }`. `reads` lists the paths that were read. */
export function filesInMemory(texts) {
  const reads = [];
  return {
    reads,
    list(folder) {
      const prefix = folder === "" ? "" : `${folder}/`;
      const below = Object.keys(texts).filter((path) => path.startsWith(prefix));
      return [...new Set(below.map((path) => path.slice(prefix.length).split("/")[0]))];
    },
    read(path, maxBytes) {
      reads.push(path);
      return texts[path]?.length > maxBytes ? undefined : texts[path];
    },
  };
}
