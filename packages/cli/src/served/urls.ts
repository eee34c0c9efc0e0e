export { isUrl } from "@agent-card-lint/remote";
