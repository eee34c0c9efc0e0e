export interface CardLocation {
  url: URL;
  /** `endpoint` is a URL with a path, as it was given. It may be the agent's own address, whose JSON need not be a card. */
  kind: "file" | "wellKnown" | "oldName" | "endpoint";
}

const wellKnownUnder = (folder: string, { origin, search }: URL): CardLocation[] => [
  { url: new URL(`${origin}${folder}/.well-known/agent-card.json${search}`), kind: "wellKnown" },
  { url: new URL(`${origin}${folder}/.well-known/agent.json${search}`), kind: "oldName" },
];

/** Where the card may be, in the order of trying: the URL's `own` locations, then those of the origin above its path. */
export function locationsFor(given: URL): { own: CardLocation[]; atOrigin: CardLocation[] } {
  if (/\.json$/i.test(given.pathname)) return { own: [{ url: given, kind: "file" }], atOrigin: [] };
  const folder = given.pathname.replace(/\/$/, "");
  const wellKnown = wellKnownUnder(folder, given);
  if (folder === "") return { own: wellKnown, atOrigin: [] };
  return { own: [...wellKnown, { url: given, kind: "endpoint" }], atOrigin: wellKnownUnder("", given) };
}
