import { defineRule } from "../../contract/rule.ts";
import { remove, set, suggest } from "../../edit/edits.ts";
import type { Located } from "../../json/located.ts";
import { CERTAIN_MEDIA_TYPES, isValidMode, LIKELY_MEDIA_TYPES, mediaTypeEssence } from "../../text/media-type.ts";

export const mediaType = defineRule({
  name: "media-type",
  severity: "warning",
  summary: "Require each input and output mode to be a media type.",
  why: "Modes are meant to be matched against the media types of message parts, and `text` matches none. The official SDKs accept such a card, so this is a warning. Parameters and wildcards are accepted. The fix completes `text` and `json`, or removes them where the list already has their media type.",
  spec: "4.4.1",
  repair: "fix",
  messages: {
    invalid: `Mode "{{mode}}" is not a media type, so it matches no content. Write type/subtype, such as "{{example}}".`,
  },
  examples: { bad: { defaultInputModes: ["text"] }, good: { defaultInputModes: ["text/plain", "image/*"] } },
  fixAssumes: ["../*"],
  check({ card: { root, skills }, report }) {
    const checkModes = (modes: Located<string>[]) => {
      const invalid = modes.filter(({ value }) => !isValidMode(value));
      if (invalid.length === 0) return;
      const present = new Set(modes.map(({ value }) => value.toLowerCase()));
      for (const at of invalid) {
        const word = at.value.toLowerCase();
        const right = CERTAIN_MEDIA_TYPES.get(word);
        const likely = mediaTypeEssence(at.value) === undefined ? LIKELY_MEDIA_TYPES.get(word) : at.value.trim();
        report({
          messageId: "invalid",
          data: { mode: at.value, example: right ?? likely ?? "text/plain" },
          at,
          fix: right === undefined ? undefined : [present.has(right) ? remove(at) : set(at, right)],
          suggestions: likely === undefined ? [] : [suggest(`Use "${likely}".`, set(at, likely))],
        });
        if (right !== undefined) present.add(right);
      }
    };
    checkModes(root.texts("defaultInputModes"));
    checkModes(root.texts("defaultOutputModes"));
    for (const { entity } of skills) {
      checkModes(entity.texts("inputModes"));
      checkModes(entity.texts("outputModes"));
    }
  },
});
