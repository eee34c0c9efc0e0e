// Builds the playground, and serves it on loopback. `--port` chooses the port.
import { createServer } from "node:http";
import { parseArgs } from "node:util";
import sirv from "sirv";
import { buildPlayground } from "./release/playground.ts";

const FOLDER = "build/playground";
const HOST = "127.0.0.1";

// Port 0 is any that is free.
const { port } = parseArgs({ options: { port: { type: "string", default: "0" } } }).values;

await buildPlayground(FOLDER);
const server = createServer(sirv(FOLDER, { dev: true })).listen(Number(port), HOST, () => {
  const address = server.address();
  if (typeof address === "object")
    console.log(`The playground is at http://${HOST}:${address?.port ?? port}/ until you press Ctrl+C.`);
});
