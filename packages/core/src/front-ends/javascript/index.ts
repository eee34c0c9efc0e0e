import type { Language } from "../code/language.ts";
import { scriptImports } from "./imports/index.ts";
import { isUserInterface, SCRIPT_LIBRARY, SCRIPT_SDK } from "./library.ts";
import { lowerScript } from "./lowering/index.ts";
import { isTypeScript } from "./lowering/parse.ts";
import { readCards, SPELLING } from "./sdk/card.ts";
import { SCRIPT_SERVERS } from "./servers.ts";

export const javaScript: Language = {
  nameOf: (extension) => (isTypeScript(`.${extension}`) ? "TypeScript" : "JavaScript"),
  lower: lowerScript,
  imports: scriptImports,
  library: SCRIPT_LIBRARY,
  sdk: SCRIPT_SDK,
  shows: isUserInterface,
  servers: SCRIPT_SERVERS,
  spelling: SPELLING,
  readCards,
};
