import { shorten, UserError } from "@agent-card-lint/core";

const LONGEST_DETAIL = 200;

/** A request that failed for good. Without a status, GitHub gave no answer. */
export class ApiError extends UserError {
  readonly isRateLimit: boolean;

  constructor(
    readonly status: number | undefined,
    detail: string,
  ) {
    const words = shorten(detail.replace(/ - https?:\S+$/, ""), LONGEST_DETAIL).replace(/\.$/, "");
    super(status === undefined ? `GitHub gave no answer (${words}).` : `GitHub answered ${status} (${words}).`);
    this.isRateLimit = /\brate limit/i.test(detail);
  }
}

export const isMissing = (error: unknown): boolean => error instanceof ApiError && error.status === 404;

/** A rate limit is a 403 too, and no permission would help with that. */
export const isRefusal = (error: unknown): boolean =>
  isMissing(error) || (error instanceof ApiError && error.status === 403 && !error.isRateLimit);

export const isOutage = (error: unknown): boolean => error instanceof ApiError && (error.status ?? 500) >= 500;
