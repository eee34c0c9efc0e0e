import type { CoreBinding } from "../spec/bindings.ts";

/** Where and how an interface says that it can be called. */
export interface ProbeEndpoint {
  /** As the card has it. For gRPC it may be `host:port`. */
  url: string;
  binding: CoreBinding;
  /** Major.Minor */
  version: string;
  /** Empty where there is none. */
  tenant: string;
}

export const endpointKey = ({ url, binding, version, tenant }: ProbeEndpoint): string =>
  JSON.stringify([url, binding, version, tenant]);

/** The capabilities that a read-only question can test. */
export type ProbedCapability = "streaming" | "pushNotifications" | "extendedAgentCard";

/** What an answer means, whichever binding and code it came in. */
export type ReplyKind =
  | "taskNotFound"
  | "success"
  | "unauthenticated"
  | "forbidden"
  | "versionRefused"
  | "extensionRequired"
  /** The capability is off, or not configured. */
  | "unsupported"
  | "noSuchMethod"
  /** A 404 or a 405 that is no A2A error. */
  | "noRoute"
  | "invalidRequest"
  | "redirect"
  | "otherError"
  /** The port speaks another protocol. */
  | "wrongProtocol"
  | "unreachable";

/** One answer of a running agent. It holds none of the server's own words, which may repeat a credential. */
export interface ProbeReply {
  kind: ReplyKind;
  /** Such as `JSON-RPC error -32601`, or why there was no answer. */
  summary: string;
  /** Set where an A2A server wrote the answer, and not a proxy, a router or a web page. */
  isFromAgent?: boolean;
  /** Set for a 302 or 303, with which a single sign-on proxy sends a caller to its login page. */
  mayLeadToLogin?: boolean;
  /** Set where only the text says that the task was not found, as with some SDKs. */
  hasWrongCode?: boolean;
  /** Where a redirect leads, fit to be shown. */
  location?: string;
  /** The standard schemes that `WWW-Authenticate` names, such as `Bearer`. */
  challenges?: string[];
}

/** The fields in which the card that an anonymous caller got has text that the public card lacks. */
export interface Disclosure {
  fields: string[];
  /** False where it may be the server's own public card, of which the linted one is a copy. */
  isCertain: boolean;
}

/** What an endpoint answered about a task that does not exist. */
export interface EndpointAnswers {
  /** The names of the user's headers, in lower case. Only the anonymous questions go without them. */
  headerNames: string[];
  task: ProbeReply;
  anonymousTask: ProbeReply;
  /** If the endpoint does not answer as declared: the variant of it that does. */
  answersAt?: ProbeEndpoint;
  /** For each capability that is claimed, once `task` was answered as it should be. */
  capabilities: Partial<Record<ProbedCapability, ProbeReply>>;
  disclosure?: Disclosure;
  /** Set where the card does not claim push notifications, and the server accepts a request about them. */
  unclaimedPush?: ProbeReply;
}

/** By `endpointKey`. `notProbed` gives the reason, as a sentence without its full stop that starts in lower case. */
export type Probes = ReadonlyMap<string, EndpointAnswers | { notProbed: string }>;

export type Claim = "binding" | "version" | "tenant" | "authentication" | ProbedCapability;

/** One interface in a report on a probe. Its text is free of secrets. */
export interface ProbedInterface extends Partial<Omit<ProbeEndpoint, "tenant">> {
  pointer: string;
  line: number;
  confirmed: Claim[];
  /** Capabilities that the server did not refuse, which is all that a question about no task can show. */
  notRefused: Claim[];
  /** The reason, if it was not asked. */
  notProbed?: string;
  /** The above as a sentence. */
  message: string;
}
