export { Histories, openVersion, type OpenFile, type StoredFile, type TrackedFile } from "./histories.ts";
export { OldFindings } from "./old-findings.ts";
