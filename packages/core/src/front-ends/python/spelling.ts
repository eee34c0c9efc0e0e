import type { Spelling } from "../code/language.ts";

export const SPELLING: Spelling = { true: "True", false: "False", null: "None", keyForm: "quoted" };
