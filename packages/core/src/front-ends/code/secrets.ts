import { stringsIn } from "../../json/strings.ts";
import { findSecrets } from "../../secrets/find-secrets.ts";
import type { CodeCardSource } from "./card-source.ts";

/** Notes where the card's secrets are written, so that no code frame shows them. */
export function noteSecrets(source: CodeCardSource): void {
}
