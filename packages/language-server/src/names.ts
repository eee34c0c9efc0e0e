/** The kind of the code action that applies every fix. Users write it in their editor's settings. */
export const FIX_ALL_KIND = "source.fixAll.agentCardLint";

/** Shows what a fix leaves for a person to do. The editor runs it after the fix's edit. */
export const SHOW_NOTES_COMMAND = "agentCardLint.showNotes";
