// A link's fragment: `language=py&target=dual&text=…`, where the text is deflated and in base64url.
// Browsers send no fragment to a server.
import { decodeBase64, encodeBase64url, MAX_BYTES } from "@agent-card-lint/core";
import { parseTarget, type Draft } from "./draft.ts";
import { languageOf } from "./languages.ts";

export async function toFragment({ text, extension, target }: Draft): Promise<string> {
  const deflated = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const encoded = encodeBase64url(new Uint8Array(await new Response(deflated).arrayBuffer()));
  return new URLSearchParams({ language: extension, ...(target && { target }), text: encoded }).toString();
}

/** Stops at the size limit, since a short link can inflate to gigabytes. */
async function inflate(bytes: Uint8Array): Promise<string> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new RangeError("The link's text is too large.");
      controller.enqueue(chunk);
    },
  });
  const inflated = new Blob([bytes.slice()]).stream().pipeThrough(new DecompressionStream("deflate"));
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return decoder.decode(await new Response(inflated.pipeThrough(limit)).arrayBuffer());
}

/** None for a link that was cut short or changed, or whose text is too large. */
export async function fromFragment(fragment: string): Promise<Draft | undefined> {
  const parameters = new URLSearchParams(fragment);
  const extension = parameters.get("language") ?? "";
  const text = await inflate(decodeBase64(parameters.get("text") ?? "")).catch(() => undefined);
  if (text === undefined || !languageOf(extension)) return undefined;
  return { text, extension, target: parseTarget(parameters.get("target")) };
}
