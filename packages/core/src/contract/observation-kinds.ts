/** Why a JavaScript card cannot be migrated to SDK 1.x. */
type ScriptObstacle =
  | "scriptOpenCard"
  | "scriptUnknownPart"
  | "scriptOddPart"
  | "scriptImportedPart"
  | "scriptTypedPart"
  | "scriptSplitPart"
  | "scriptSeveralFlows"
  | "scriptOtherCard";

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
  | ScriptObstacle
  // How the JavaScript SDK serves schemes
  | "oldExpressApp"
  | "caseFormServed"
  | "caseFormBesideLegacy"
  | "wireFormToLegacy"
  // The arguments of the Java SDK
  | "versionAsTenant"
  // What keeps a Python card from being migrated
  | "migrationUnwritten"
  | "migrationScheme"
  | "migrationElsewhere"
  | "migrationField"
  | "migrationFlows"
  | "migrationClass"
  | "migrationImport"
  | "migrationFlag"
  | "migrationBoolean"
  | "migrationComment"
  | "migrationConflict"
  // The structs of the Go SDK
  | "pointerToStruct"
  // The arguments of the Python SDK
  | "positional"
  | "tooNew"
  | "droppedField"
  | "oldKeyword"
  | "unknownKeyword"
  | "misspelledKeyword"
  | "lackingName"
  | "lackingCompat"
  | "enumMember"
  | "lackingAttribute"
  | "assignedField"
  | "subclass"
  | "compatClass"
  | "wrongClass"
  | "notAContainer"
  | "unwrappedScheme"
  | "bareRequirement"
  | "bareScopes"
  | "mutualTls"
  | "refusedScheme";
