import { stringsIn } from "../../json/strings.ts";
import { resolveEscapes } from "../../json/unescaped.ts";
import { findSecrets } from "../../secrets/find-secrets.ts";
import { noteSecretsInUnknowns } from "../../unknowns/secrets.ts";
import { placesIn } from "../../unknowns/string-parts.ts";
import type { CodeCardSource } from "./card-source.ts";

/** Notes where the card's secrets are written, so that no code frame shows them. */
export function noteSecrets(source: CodeCardSource): void {
  noteSecretsInUnknowns(source);
  const { document, unknowns } = source;
  const secrets = document.root ? findSecrets(document.text) : [];
  const strings = secrets.length > 0 ? stringsIn(document.tree) : [];
  let index = 0;
  for (const { range } of secrets) {
    while ((strings[index]?.range[1] ?? Infinity) <= range[0]) index++;
    const holder = strings[index];
    if (!holder || holder.range[0] > range[0]) continue;
    const { value } = unknowns.entryAt(holder.at);
    const secret = resolveEscapes(document.text.slice(...range));
    const start = value.kind === "scalar" ? String(value.value).indexOf(secret) : -1;
    const parts = value.kind === "scalar" && start !== -1 ? value.parts : undefined;
    const places = parts ? placesIn(parts, [start, start + secret.length]) : [source.placeOf(holder.at, range)];
    for (const place of places) (place.file.secrets ??= []).push(place.range);
  }
}
