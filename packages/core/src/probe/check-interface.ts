import type { ProbeEndpoint, EndpointAnswers } from "../contract/probe.ts";
import type { Problem } from "../contract/rule.ts";
import type { Declaration } from "./claims.ts";
import {
  isRefusal,
  nameOf,
  type Inconclusive,
  type Evidence,
  type InterfaceFault,
  type InterfaceResult,
} from "./result.ts";

/** Points at the value to correct. */
function faultOf(declared: Declaration, endpoint: ProbeEndpoint, actual: ProbeEndpoint): Problem<InterfaceFault> {
  const { node, url = node, declaredBinding = url, declaredVersion = url, entity } = declared;
  if (actual.binding !== endpoint.binding) return { messageId: "otherBinding", at: declaredBinding };
  if (actual.version !== endpoint.version) return { messageId: "otherVersion", at: declaredVersion };
  if (actual.url !== endpoint.url) return { messageId: "otherUrl", at: url };
  return { messageId: "tenant", at: entity?.member("tenant") ?? url };
}

function whyInconclusive({ task }: Evidence): Inconclusive {
  if (task.kind === "unreachable" || task.kind === "wrongProtocol") return "unreachable";
  return ["noSuchMethod", "noRoute", "unsupported"].includes(task.kind) ? "noGetTask" : "unexpected";
}

/** A caller with the credentials that the card asks for may get no redirect at all. */
const mayBeSentToLogin = ({ card, task, headerNames }: Evidence): boolean =>
  task.mayLeadToLogin === true && card.schemes.length > 0 && headerNames.length === 0;

/** Whether an agent is there: it gave an A2A answer, in some version or binding, or demanded a login. */
export const showsAgent = ({ task, answersAt }: EndpointAnswers): boolean =>
  task.isFromAgent === true || isRefusal(task) || answersAt !== undefined;

/**
 * Checks that the URL answers in the declared binding and version, and under the declared tenant. An interface that
 * gives no A2A answer is an error, unless `isAgentUp` says that another interface of the card gave one.
 */
export function checkInterface(evidence: Evidence, result: InterfaceResult, isAgentUp: boolean): void {
  const { endpoint, task, answersAt } = evidence;
  const { declared, confirmed, remarks, interfaceFaults, inconclusive } = result;
  const at = declared.url ?? declared.node;
  const data = { ...endpoint, declared: nameOf(endpoint), reply: task.summary };

  if (task.kind === "taskNotFound") {
    confirmed.push("binding");
    if (declared.declaredVersion) confirmed.push("version");
    else remarks.push(`the card states no version, so the probe assumed ${endpoint.version}`);
    if (endpoint.tenant !== "") confirmed.push("tenant");
    if (task.hasWrongCode) remarks.push(`"task not found" comes with the wrong code, ${task.summary}`);
  } else if (answersAt) {
    const actual = { actual: nameOf(answersAt), actualVersion: answersAt.version, actualUrl: answersAt.url };
    interfaceFaults.push({ ...faultOf(declared, endpoint, answersAt), data: { ...data, ...actual } });
  } else if (task.kind === "versionRefused") {
    interfaceFaults.push({ messageId: "versionRefused", data, at: declared.declaredVersion ?? at });
  } else if (task.kind === "noRoute" && endpoint.binding === "JSONRPC") {
    // Every JSON-RPC method has this one route. In the other bindings, only GetTask may be missing.
    interfaceFaults.push({ messageId: "noRoute", data, at });
  } else if (task.kind === "redirect") {
    const problem = { data: { ...data, location: task.location ?? "" }, at };
    if (mayBeSentToLogin(evidence)) inconclusive.push({ messageId: "loginRedirect", ...problem });
    else interfaceFaults.push({ messageId: "redirect", ...problem });
  } else if (!isAgentUp) {
    interfaceFaults.push({ messageId: "noAnswer", data, at });
  } else if (!isRefusal(task) && task.kind !== "extensionRequired") {
    inconclusive.push({ messageId: whyInconclusive(evidence), data, at });
  }
}
