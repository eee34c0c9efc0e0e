export function loadEncoding(): typeof import("@exodus/bytes/encoding-lite.js");
export function loadToml(): typeof import("smol-toml");
export function loadPep440(): typeof import("@renovatebot/pep440");
export function loadSemverRange(): typeof import("semver/classes/range.js");
