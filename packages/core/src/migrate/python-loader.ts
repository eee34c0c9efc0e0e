// What the Python SDK 0.3 makes of a card that a server loads with it.
import type { Shape } from "../model/shape.ts";
import { findProjectSdk, type ProjectSdk } from "../sdk/project-sdk.ts";
import { snakeCase } from "../text/words.ts";
import type { CardInProject } from "./default-target.ts";

/** The project's SDK, where it would load this card, fill in its `protocolVersion` and serve it in camelCase. */
export function findPythonLoader({ card, file }: CardInProject): ProjectSdk | undefined {
  const sdk = card.target === "1.0" ? undefined : findProjectSdk(file.repository);
  return sdk?.language === "python" && sdk.generation === "0.x" && !sdk.isBefore("0.3") ? sdk : undefined;
}

/** Whether a key is the one other spelling of its field that the loader reads, such as `default_input_modes`. */
export const isPythonSpelling = ({ entity, member, name }: Shape["respelled"][number]): boolean =>
  member.name === snakeCase(name) &&
  !entity.isRespelled(name) &&
  !member.trail.some((step) => /^supported_?interfaces$|^security_?requirements$/i.test(step.name));
