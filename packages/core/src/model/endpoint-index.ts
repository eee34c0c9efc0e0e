import { groupBy } from "../util/group-by.ts";

/** What an interface says of where and how the agent is called. What it leaves out is undefined. */
export interface Endpoint {
  url: string | undefined;
  binding: string | undefined;
  version: string | undefined;
}

const ANY = Symbol();
type Term = string | undefined | typeof ANY;

const keyOf = (...terms: Term[]): string => JSON.stringify(terms.map((term) => (term === ANY ? true : term)));

/**
 * Says which entries of `supportedInterfaces` an old endpoint repeats: those with its URL, and with its binding and
 * version where it has them. So `"url": "https://a.example"` alone repeats every interface at that URL.
 */
export class EndpointIndex<T extends Endpoint> {
  readonly #byKey: Map<string, { listed: T }[]>;

  constructor(interfaces: T[]) {
    const entries = interfaces.flatMap((listed) => {
      const { url, binding, version } = listed;
      const keys = [
        keyOf(url, binding, version),
        keyOf(url, binding, ANY),
        keyOf(url, ANY, version),
        keyOf(url, ANY, ANY),
      ];
      return url === undefined ? [] : keys.map((key) => ({ key, listed }));
    });
    this.#byKey = groupBy(entries, ({ key }) => key);
  }

  /** `test` is a further condition on the interface. */
  isRepeatedBy({ url, binding, version }: Endpoint, test: (listed: T) => boolean = () => true): boolean {
    return this.#byKey.get(keyOf(url, binding ?? ANY, version ?? ANY))?.some(({ listed }) => test(listed)) ?? false;
  }

  /** Also true where an interface lacks its binding or version, and the old endpoint has the rest. */
  mayBeRepeatedBy({ url, binding, version }: Endpoint): boolean {
    const orLacking = (term: string | undefined): Term[] => [term ?? ANY, undefined];
    return orLacking(binding).some((one) =>
      orLacking(version).some((other) => this.#byKey.has(keyOf(url, one, other))),
    );
  }
}
