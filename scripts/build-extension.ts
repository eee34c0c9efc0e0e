// Builds the VS Code extension, into the folder that the argument names or else into build/.
import { buildExtension } from "./vscode/build.ts";

await buildExtension(process.argv[2] ?? "build");
