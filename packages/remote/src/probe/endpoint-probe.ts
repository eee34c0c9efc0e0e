import type {
  Disclosure,
  ProbeEndpoint,
  Json,
  EndpointAnswers,
  ProbedCapability,
  ProbeTarget,
} from "@agent-card-lint/core/probe";
import type { ProbeClient } from "./client.ts";
import { fieldsBeyond, nameOfCard } from "./disclosure.ts";
import { speaksV1, type Question } from "./questions.ts";
import type { Reply } from "./replies.ts";
import { variantsOf } from "./variants.ts";

/** The questions to one endpoint. Each answer decides which come next. */
export class EndpointProbe {
  /** `servedCard` fetches the server's public card. It is undefined if that card is the one being linted. */
  constructor(
    private readonly client: ProbeClient,
    private readonly target: ProbeTarget,
    private readonly servedCard?: () => Promise<Json | undefined>,
  ) {}

  async run(): Promise<EndpointAnswers> {
    const { endpoint, capabilities } = this.target;
    const headerNames = this.client.options.headers.map(([name]) => name.toLowerCase());
    const task = await this.#askForTask(endpoint);
    const observation: EndpointAnswers = { headerNames, task, anonymousTask: task, capabilities: {} };
    if (!["taskNotFound", "unauthenticated", "forbidden"].includes(task.kind)) {
      return { ...observation, answersAt: await this.#findVariant(task) };
    }

    observation.anonymousTask = await this.#askAnonymously("task", task);
    if (task.kind !== "taskNotFound") return observation;
    for (const capability of capabilities) {
      const reply = await this.#askAbout(capability);
      observation.capabilities[capability] = reply;
      if (capability === "extendedAgentCard") observation.disclosure = await this.#findDisclosure(reply);
    }
    if (this.target.disclaimsPush) observation.unclaimedPush = await this.#findUnclaimedPush();
    return observation;
  }

  /** The SDKs refuse this question unless push is set up, and only then look for the task. */
  async #findUnclaimedPush(): Promise<Reply | undefined> {
    const { endpoint } = this.target;
    const reply = await this.#ask(endpoint, "pushNotifications");
    if (reply.kind !== "taskNotFound") return undefined;
    const control = await this.#ask(endpoint, "unknownMethod");
    return control.kind === "taskNotFound" ? undefined : reply;
  }

  #ask(endpoint: ProbeEndpoint, question: Question): Promise<Reply> {
    return this.client.ask(endpoint, question, this.target.extensions, this.client.options.headers);
  }

  /** `earlier` is the answer with the user's headers, which is the anonymous one if there are none. */
  async #askAnonymously(question: Question, earlier: Reply): Promise<Reply> {
    const { endpoint, extensions } = this.target;
    return this.client.options.headers.length > 0 ? this.client.ask(endpoint, question, extensions, []) : earlier;
  }

  async #askForTask(endpoint: ProbeEndpoint): Promise<Reply> {
    const reply = await this.#ask(endpoint, "task");
    const isOldRest = endpoint.binding === "HTTP+JSON" && !speaksV1(endpoint);
    if (!isOldRest || reply.kind !== "taskNotFound" || !reply.hasReason) return reply;
    // A 1.0 server may have taken the `v1` of /v1/tasks for a tenant. Only one that speaks 0.3 has /v1/card.
    const card = await this.#ask(endpoint, "extendedAgentCard");
    return card.kind === "noRoute" ? { kind: "noRoute", summary: `${card.summary} for /v1/card` } : reply;
  }

  async #findVariant({ kind }: Reply): Promise<ProbeEndpoint | undefined> {
    const { endpoint } = this.target;
    for (const variant of variantsOf(endpoint, kind, this.client.allowedUrlsOf(endpoint).at(-1))) {
      if ((await this.#askForTask(variant)).kind === "taskNotFound") return variant;
    }
    return undefined;
  }

  async #askAbout(capability: ProbedCapability): Promise<Reply> {
    const reply = await this.#ask(this.target.endpoint, capability);
    const lacksCard = capability === "extendedAgentCard" && reply.kind === "success" && !nameOfCard(reply.result);
    return lacksCard ? { kind: "otherError", summary: `${reply.summary} without a card` } : reply;
  }

  /** Some SDKs give an anonymous caller the public card in place of the extended one, which discloses nothing. */
  async #findDisclosure(withHeaders: Reply): Promise<Disclosure | undefined> {
    const { cards } = this.target;
    const { result } = await this.#askAnonymously("extendedAgentCard", withHeaders);
    if (result === undefined || fieldsBeyond(result, cards).length === 0) return undefined;
    // If credentials get more, the anonymous caller got the server's public card, and ours is a stale copy of it.
    if (fieldsBeyond(withHeaders.result, [result]).length > 0) return undefined;
    const served = await this.servedCard?.();
    const fields = fieldsBeyond(result, served === undefined ? cards : [...cards, served]);
    // The origin's card may be another agent's.
    const isSameAgent = !this.servedCard || cards.some((card) => nameOfCard(card) === nameOfCard(served));
    // A gateway's copy of the public card often has a name or a description of its own.
    const isCertain = isSameAgent && fields.includes("skills");
    return fields.length > 0 ? { fields, isCertain } : undefined;
  }
}
