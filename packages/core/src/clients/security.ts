import type { Located } from "../json/located.ts";
import { isEmpty } from "../json/value.ts";
import { API_KEY_LOCATIONS } from "../spec/fields.ts";
import { VENDOR_KEY } from "../spec/vocabulary.ts";
import { fold } from "../text/words.ts";
import type { ClientReader } from "./client-reader.ts";

const DEPRECATED_FLOWS = ["implicit", "password"];
const SECURITY_KEYS = ["securitySchemes", "securityRequirements"];

const asksForCredentials = (list: Located | undefined): boolean =>
  list?.elements.some((requirement) => requirement.members.length > 0) === true;

export function checkSpelling(reader: ClientReader, owner: Located, kind: "card" | "skill"): void {
  for (const name of SECURITY_KEYS) {
    const other = reader.misspelled(owner, kind, name);
    if (other && !isEmpty(other.value)) reader.record("unreadSecurity", other, `"${name}" is spelled "${other.name}"`);
  }
}

/** For a `security` that the client does not convert. */
export function checkOldRequirements(reader: ClientReader, owner: Located, kind: "card" | "skill"): void {
  const old = owner.member("security");
  if (!old || !asksForCredentials(old) || asksForCredentials(reader.field(owner, "securityRequirements"))) return;
  const fact = `The requirements are only in the v0.3 field "security"`;
  // Such a client leaves it unconverted only because the v1.0 key is there.
  if (reader.parser.converts?.security === "whereMissing") reader.record("shadowedRequirements", old, fact);
  else reader.record(kind === "card" ? "oldRequirements" : "oldSkillRequirements", old, fact);
}

/** For a client that knows only `security`. */
export function checkNewRequirements(reader: ClientReader, owner: Located): void {
  const old = owner.member("security");
  const current = owner.member("securityRequirements");
  const isFlat = old?.elements.some((requirement) => requirement.members.some(({ name }) => name !== "schemes"));
  if (old && isFlat)
    reader.record(
      "flatRequirements",
      old,
      `"security" is in the v0.3 form, beside schemes or requirements in the v1.0 form`,
    );
  if (current && asksForCredentials(current) && !asksForCredentials(old)) {
    reader.record("newRequirements", current, `The requirements are only in the v1.0 field "securityRequirements"`);
  }
}

/** For a client that overwrites `securityRequirements` with `security`. */
export function checkOverwrite(reader: ClientReader, owner: Located): void {
  const old = owner.member("security");
  if (old && !asksForCredentials(old) && asksForCredentials(reader.field(owner, "securityRequirements"))) {
    reader.record("overwrittenRequirements", old, `"security" asks for nothing and overrides "securityRequirements"`);
  }
}

export function checkWrappers(reader: ClientReader, scheme: Located, isOldForm: boolean): void {
  const { length } = reader.branches(scheme, "scheme");
  const subject = `Scheme "${scheme.name}"`;
  if (length > 1) reader.record("severalWrappers", scheme, `${subject} has ${length} wrappers`);
  if (length > 0 && !isOldForm) reader.record("newScheme", scheme, `${subject} has only the v1.0 form`);
  if (length > 0) return;
  if (isOldForm) reader.record("oldScheme", scheme, `${subject} has only the v0.3 form`);
  else reader.record("emptyScheme", scheme, `${subject} has no wrapper such as "httpAuthSecurityScheme"`);
}

export function checkOAuth(reader: ClientReader, body: Located): void {
  const flows = reader.field(body, "flows");
  const branches = flows ? reader.branches(flows, "flows") : [];
  const count = branches.length;
  for (const flow of branches) {
    const fact = `The OAuth scheme has the flow "${flow.name}"`;
    if (DEPRECATED_FLOWS.includes(flow.name)) reader.record("deprecatedFlow", flow, fact);
    if (count === 1 && fold(flow.name) === "devicecode") reader.record("deviceCodeOnly", flow, fact);
  }
  if (count === 0) reader.record("noFlow", flows ?? body, "The OAuth scheme has no flow");
  if (count > 1) reader.record("severalFlows", flows ?? body, `The OAuth scheme has ${count} flows`);
}

export function checkKeyLocation(reader: ClientReader, location: Located | undefined): void {
  if (location && !API_KEY_LOCATIONS.some((known) => known === location.value)) {
    reader.record("oddKeyLocation", location, "The API key has a location that A2A does not know");
  }
}

export function checkRequirement(reader: ClientReader, requirement: Located): void {
  if (reader.member(requirement, "schemes")) return;
  const stray = requirement.members.find(({ name }) => !VENDOR_KEY.test(name));
  if (stray) reader.record("unwrappedRequirement", stray, `"${stray.name}" stands outside "schemes"`);
}
