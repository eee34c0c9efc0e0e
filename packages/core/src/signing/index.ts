export { isSecureKeyUrl } from "./jws.ts";
export { readPrivateKey } from "./private-key.ts";
export { signFile } from "./sign-file.ts";
export { generateSigningKey, withPublicKey } from "./generate-key.ts";
