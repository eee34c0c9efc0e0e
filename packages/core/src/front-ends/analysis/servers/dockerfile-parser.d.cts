export function loadDockerfileAst(): typeof import("dockerfile-ast");
