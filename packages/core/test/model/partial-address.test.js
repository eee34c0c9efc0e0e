import { expect, test } from "vitest";
import { classifyHost } from "../../src/model/hosts.ts";
import { parsePartialAddress } from "../../src/model/partial-address.ts";

test.each([
  ["http://0.0.0.0:…/", "http", "0.0.0.0", "…", "…/"],
  ["HTTP://LocalHost:8000/…", "http", "localhost", "8000", "/…"],
  ["http://localhost:8000…", "http", "localhost", "…", "…"],
  ["http://0x7f.1:…", "http", "127.0.0.1", "…", "…"],
  ["http://[::]:…/a2a?key=…", "http", "[::]", "…", "…/a2a"],
  ["http://[…]:80/", "http", "…", "80", "/"],
  ["https://localhost…/", "https", "…", "…", "…/"],
  ["https://…-eu.Harbour.dev/a2a", "https", "….harbour.dev", undefined, "/a2a"],
  ["https://….dev/a2a", "https", "…", undefined, "/a2a"],
  ["https://….0.0.1/a2a", "https", "…", undefined, "/a2a"],
  ["https://localhost:…@harbour.dev/", "https", "harbour.dev", undefined, "/"],
  ["http…://harbour.dev/", "…", "harbour.dev", undefined, "/"],
  ["localhost:…", undefined, "localhost", "…", "…"],
  ["…/a2a", "…", "…", "…", "…/a2a"],
  ["…:…", "…", "…", "…", "…"],
  ["dns:///…:443", "dns", "…", "…", "…"],
  ["urn:…", "…", "…", "…", "…"],
  ["data:image/png; base64,…", "…", "…", "…", "…/png; base64,…"],
])("%s", (text, scheme, host, port, path) => {
  expect(parsePartialAddress(text).address).toEqual({ scheme, host, port, path });
});

test.each(["/a2a/…", "./…", "https:///…", "https://…/my agent", "https://…:port/", "https://harbour.dev:99999/…"])(
  "%s is no address, whatever is filled in",
  (text) => expect(parsePartialAddress(text).address).toBeUndefined(),
);

test.each([
  ["….harbour.dev", "public"],
  ["….ngrok-free.app", "tunnel"],
  ["….svc.cluster.local", "cluster"],
  ["….nip.io", "unknown"],
  ["….github.dev", "unknown"],
  ["10.0.0.…", "unknown"],
])("the host %s is %s", (host, kind) => {
  expect(classifyHost(parsePartialAddress(`http://${host}/`).address)).toBe(kind);
});
