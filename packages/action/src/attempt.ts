/** The result of a step that the run can do without, or why it failed, as a sentence. */
export type Attempt<T> = { value: T; reason?: undefined } | { value?: undefined; reason: string; error: unknown };

export async function attempt<T>(step: () => T | Promise<T>): Promise<Attempt<T>> {
  try {
    return { value: await step() };
  } catch (error) {
    return { reason: error instanceof Error ? error.message : String(error), error };
  }
}

/** Something that kept a card, or all of them, from being linted. */
export interface Failure {
  path?: string;
  message: string;
}
