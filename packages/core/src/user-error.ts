/** A mistake that the user can fix. Hosts print its message alone, without a stack trace. */
export class UserError extends Error {
  override readonly name = "UserError";
}
