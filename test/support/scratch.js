import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Provides `scratch`, a folder that lasts as long as the whole run. */
export default function setUp(project) {
  const folder = mkdtempSync(join(tmpdir(), "agent-card-lint-"));
  project.provide("scratch", folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
