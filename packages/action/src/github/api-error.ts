import { shorten, UserError } from "@agent-card-lint/core";

const LONGEST_DETAIL = 200;

/** A request that failed for good. Without a status, GitHub gave no answer. */
export class ApiError extends UserError {
  constructor(
    readonly status: number | undefined,
    detail: string,
    readonly isRateLimit: boolean,
  ) {
    const words = shorten(detail.replace(/ - https?:\S+$/, ""), LONGEST_DETAIL).replace(/\.$/, "");
    super(status === undefined ? `GitHub gave no answer (${words}).` : `GitHub answered ${status} (${words}).`);
  }
}

export const isMissing = (error: unknown): boolean => error instanceof ApiError && error.status === 404;

/** A rate limit is a 403 too, and no permission would help with that. */
export const isRefusal = (error: unknown): boolean =>
  isMissing(error) || (error instanceof ApiError && error.status === 403 && !error.isRateLimit);

export const isOutage = (error: unknown): boolean => error instanceof ApiError && (error.status ?? 500) >= 500;
