// Everything that a probe can ask. Each method only reads.
import type { ProbeEndpoint, ProbedCapability } from "@agent-card-lint/core/probe";

/** `unknownMethod` is a control: a server that answers it with "task not found" does so for any request. */
export type Question = "task" | ProbedCapability | "unknownMethod";

interface RequestForms {
  jsonRpc: [method: string, params: Record<string, string>];
  /** After the interface's URL and tenant. Always a GET, which every SDK routes, even to subscribe. */
  rest: string;
  /** The request's string fields, from number 1 on. */
  grpc: [method: string, ...fields: string[]];
}

const unknownMethod = (id: string, prefix: string): RequestForms => ({
  jsonRpc: ["GetNothing", { id }],
  rest: `${prefix}/tasks/${id}/nothing/${id}`,
  grpc: ["GetNothing"],
});

const inV1 = (id: string, tenant: string): Record<Question, RequestForms> => ({
  task: { jsonRpc: ["GetTask", { id }], rest: `/tasks/${id}`, grpc: ["GetTask", tenant, id] },
  streaming: {
    jsonRpc: ["SubscribeToTask", { id }],
    rest: `/tasks/${id}:subscribe`,
    grpc: ["SubscribeToTask", tenant, id],
  },
  // Gets one configuration, since Python 0.3 cannot list them over REST or gRPC.
  pushNotifications: {
    jsonRpc: ["GetTaskPushNotificationConfig", { taskId: id, id }],
    rest: `/tasks/${id}/pushNotificationConfigs/${id}`,
    grpc: ["GetTaskPushNotificationConfig", tenant, id, id],
  },
  extendedAgentCard: {
    jsonRpc: ["GetExtendedAgentCard", {}],
    rest: "/extendedAgentCard",
    grpc: ["GetExtendedAgentCard", tenant],
  },
  unknownMethod: unknownMethod(id, ""),
});

const inV03 = (id: string): Record<Question, RequestForms> => ({
  task: { jsonRpc: ["tasks/get", { id }], rest: `/v1/tasks/${id}`, grpc: ["GetTask", `tasks/${id}`] },
  streaming: {
    jsonRpc: ["tasks/resubscribe", { id }],
    rest: `/v1/tasks/${id}:subscribe`,
    grpc: ["TaskSubscription", `tasks/${id}`],
  },
  pushNotifications: {
    jsonRpc: ["tasks/pushNotificationConfig/get", { id, pushNotificationConfigId: id }],
    rest: `/v1/tasks/${id}/pushNotificationConfigs/${id}`,
    grpc: ["GetTaskPushNotificationConfig", `tasks/${id}/pushNotificationConfigs/${id}`],
  },
  extendedAgentCard: { jsonRpc: ["agent/getAuthenticatedExtendedCard", {}], rest: "/v1/card", grpc: ["GetAgentCard"] },
  unknownMethod: unknownMethod(id, "/v1"),
});

export const speaksV1 = ({ version }: ProbeEndpoint): boolean => version.startsWith("1.");

/** A question in each binding. The task's id is random, so no such task exists. */
export function requestFormsOf(endpoint: ProbeEndpoint, question: Question): RequestForms {
  const id = crypto.randomUUID();
  return (speaksV1(endpoint) ? inV1(id, endpoint.tenant) : inV03(id))[question];
}

export const grpcServiceOf = (endpoint: ProbeEndpoint): string =>
  speaksV1(endpoint) ? "lf.a2a.v1.A2AService" : "a2a.v1.A2AService";

/** A card's URI goes into a header, so it must be visible ASCII without the comma that separates two. */
const HEADER_SAFE = /^[\x21-\x2B\x2D-\x7E]{1,256}$/;
const MOST_EXTENSIONS = 16;

/** The user's headers, with the version and the extensions as a client of this endpoint sends them. */
export function headersFor(endpoint: ProbeEndpoint, extensions: Iterable<string>, own: [string, string][]): Headers {
  const headers = new Headers(own);
  // No version means 0.3, whose clients know no such header.
  if (speaksV1(endpoint)) headers.set("a2a-version", endpoint.version);
  else headers.delete("a2a-version");
  const uris = [...extensions].filter((uri) => HEADER_SAFE.test(uri)).slice(0, MOST_EXTENSIONS);
  if (uris.length > 0) headers.append(speaksV1(endpoint) ? "a2a-extensions" : "x-a2a-extensions", uris.join(","));
  return headers;
}
