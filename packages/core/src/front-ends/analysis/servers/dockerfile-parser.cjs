// Loaded by `require`, and only for a project that has a Dockerfile. In `sdk/libraries.cjs`, it would be bundled into every run.
exports.loadDockerfileAst = () => require("dockerfile-ast");
