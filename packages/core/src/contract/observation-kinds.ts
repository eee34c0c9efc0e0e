/** Each is the id of a message of the one rule that reports it. */
export type ObservationKind =
  // The file
  | "tooLarge"
  | "encoding"
  | "syntax"
  | "importSyntax"
  | "noCardInCode"
  | "unreadCard"
  // The spelling of a keyword
  | "refusedSpelling"
  | "droppedSpelling"
  // The project's SDK
  | "openRange"
  | "pythonTooNew"
  | "pythonTooOld"
  | "scriptTooNew"
  | "scriptTooOld"
  // The arguments of the Python SDK
  | "positional"
  | "tooNew"
  | "droppedField"
  | "oldKeyword"
  | "unknownKeyword"
  | "misspelledKeyword"
  | "removedEnum"
  | "renamedClass"
  | "wrongClass"
  | "notAContainer"
  | "unwrappedScheme"
  | "bareRequirement"
  | "bareScopes"
  | "mutualTls"
  | "refusedScheme";
