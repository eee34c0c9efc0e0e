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

/** `requirements-dev.txt`, `requirements/base.in`, `prod.reqs.txt`, and the `requirements.lock` of Rye. */
const OTHER_REQUIREMENTS =
  /^(?:[^/]+[-_.])?(?:requirements?|reqs?|constraints|deps|dependencies)(?:[-_./].+)?\.(?:txt|in|lock)$/i;

const manifest = (fileName: RegExp, read: ManifestReader): ManifestFormat => ({ fileName, isLock: false, read });

export const python: Ecosystem = {
  language: "python",
  packageName: "a2a-sdk",
  mention: SDK_NAMES,
  indirectMention: new RegExp(`${FRAMEWORK_NAMES.source}|${INCLUDE.source}|setuptools\\.dynamic`, "im"),
  script: { fileName: /\.py$/, read: readScriptHeader },
  formats: [
    { fileName: /^(?:(?:uv|poetry|pdm)\.lock|pylock(?:\.[^.]+)?\.toml)$/, isLock: true, read: readLock },
    { fileName: /^Pipfile\.lock$/, isLock: true, read: readPipfileLock },
    manifest(/^uv\.toml$/, readUvToml),
    { ...manifest(/^pyproject\.toml$/, readPyproject), mayBeInWorkspace: true, readForMember: readUvWorkspace },
    manifest(/^Pipfile$/, readPipfile),
    manifest(/^requirements\.(?:txt|in)$/, readRequirementsFile),
    manifest(OTHER_REQUIREMENTS, readRequirementsFile),
    manifest(/^setup\.cfg$/, readSetupCfg),
    manifest(/^setup\.py$/, readSetupPy),
    manifest(/^(?:environment|conda)(?:[-_.][^/]+)?\.ya?ml$/, readCondaEnvironment),
    // These are not parsed. One that names the SDK ends the search.
    manifest(/^(?:[^/]+\.)?(?:Docker|Container)file(?:[-_.][^/]+)?$|^pixi\.toml$/, () => []),
  ],
};
