import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { folderWith, read } from "./folder.js";

/** A certificate for 127.0.0.1, and the environment in which the CLI trusts it. */
export function makeCertificate() {
  const folder = folderWith();
  const key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem";
  const subject = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", `req -x509 ${key} ${subject} -out cert.pem`.split(" "), { cwd: folder, stdio: "pipe" });
  const tls = { key: read(folder, "key.pem"), cert: read(folder, "cert.pem") };
  return { tls, env: { NODE_EXTRA_CA_CERTS: join(folder, "cert.pem") } };
}
