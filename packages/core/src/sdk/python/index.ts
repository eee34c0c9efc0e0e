import type { Ecosystem, ManifestFormat, ManifestReader } from "../ecosystem.ts";
import { INCLUDE, readCondaEnvironment, readRequirementsFile, readSetupCfg, readSetupPy, SDK_NAMES } from "./pip.ts";
import { FRAMEWORK_NAMES } from "./requirements.ts";
import {
  readLock,
  readPipfile,
  readPipfileLock,
  readPyproject,
  readScriptHeader,
  readUvToml,
  readUvWorkspace,
} from "./toml.ts";

const manifest = (fileName: RegExp, read: ManifestReader): ManifestFormat => ({ fileName, isLock: false, read });

export const python: Ecosystem = {
  language: "python",
  packageName: "a2a-sdk",
  mention: SDK_NAMES,
  indirectMention: new RegExp(`${FRAMEWORK_NAMES.source}|${INCLUDE.source}`, "im"),
  script: { fileName: /\.py$/, read: readScriptHeader },
  formats: [
    { fileName: /^(?:(?:uv|poetry|pdm)\.lock|pylock\.toml)$/, isLock: true, read: readLock },
    { fileName: /^Pipfile\.lock$/, isLock: true, read: readPipfileLock },
    manifest(/^uv\.toml$/, readUvToml),
    { ...manifest(/^pyproject\.toml$/, readPyproject), mayBeInWorkspace: true, readForMember: readUvWorkspace },
    manifest(/^Pipfile$/, readPipfile),
    manifest(/^requirements\.(?:txt|in)$/, readRequirementsFile),
    manifest(/^(?:requirements[-_./].+|.+[-_.]requirements|constraints)\.(?:txt|in)$/, readRequirementsFile),
    manifest(/^setup\.cfg$/, readSetupCfg),
    manifest(/^setup\.py$/, readSetupPy),
    manifest(/^environment\.ya?ml$/, readCondaEnvironment),
    // These are not parsed. One that names the SDK ends the search.
    manifest(/^(?:Dockerfile|Containerfile|pixi\.toml)$/, () => []),
  ],
};
