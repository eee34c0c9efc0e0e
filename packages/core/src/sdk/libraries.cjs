// `require` is the one synchronous way to put off loading a library. Most runs read no manifest, and load none of these.
exports.loadEncoding = () => require("@exodus/bytes/encoding-lite.js");
exports.loadToml = () => require("smol-toml");
exports.loadPep440 = () => require("@renovatebot/pep440");
exports.loadSemverRange = () => require("semver/classes/range.js");
