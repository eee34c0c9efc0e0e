export { Disk, filesOnDisk } from "./disk-files.ts";
export { describeSystemError, linkTargetTest, readLimited, readRequired } from "./files.ts";
export { CardSearch, isJsonCard, scopeOnDisk } from "./find-cards.ts";
export { isCheckout, runGit } from "./git.ts";
export { ancestorsOf, foldersOf, isInside, pathFrom, toSlashes } from "./paths.ts";
export { describeFile, diskOf, loadProject, loadSettings, type Project } from "./project.ts";
export { shippedWasm, shippedWasmUnoptimised } from "./wasm-files.ts";
export { parseTree, treeEntry, type Tree } from "./git-tree.ts";
export { isInput } from "./read-log.ts";
