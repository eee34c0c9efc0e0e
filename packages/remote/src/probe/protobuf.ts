// The few protobuf fields that a probe writes and reads. All of them are strings or messages.
import type { JsonObject } from "@agent-card-lint/core/probe";
import { PbfReader, PbfWriter } from "pbf";

const LENGTH_DELIMITED = 2;

/** A message whose fields 1, 2 and so on are these strings. */
export function encodeStrings(values: string[]): Uint8Array {
  const writer = new PbfWriter();
  for (const [index, value] of values.entries()) if (value !== "") writer.writeStringField(index + 1, value);
  return writer.finish();
}

/** The values of one field. A malformed message has none. */
function valuesOf(message: Uint8Array, field: number): Uint8Array[] {
  try {
    return new PbfReader(message).readFields<Uint8Array[]>((number, values, reader) => {
      if (number === field && reader.type === LENGTH_DELIMITED) values.push(reader.readBytes());
    }, []);
  } catch {
    return [];
  }
}

const stringsOf = (message: Uint8Array, field: number): string[] =>
  valuesOf(message, field).map((value) => Buffer.from(value).toString());

/** The `reason` of the `ErrorInfo` among the `details` of a `google.rpc.Status`. */
export function decodeReason(status: Uint8Array): string | undefined {
  const info = valuesOf(status, 3).find((any) => stringsOf(any, 1)[0]?.endsWith("/google.rpc.ErrorInfo"));
  return info && valuesOf(info, 2).flatMap((value) => stringsOf(value, 1))[0];
}

/** The prose of an `AgentCard`, whose field numbers are the same in 0.3 and 1.0. */
export function decodeCardProse(card: Uint8Array): JsonObject {
  const textOf = (message: Uint8Array, field: number) => stringsOf(message, field)[0] ?? "";
  const skills = valuesOf(card, 12).map((skill) => ({
    id: textOf(skill, 1),
    name: textOf(skill, 2),
    description: textOf(skill, 3),
    tags: stringsOf(skill, 4),
    examples: stringsOf(skill, 5),
  }));
  return { name: textOf(card, 1), description: textOf(card, 2), documentationUrl: textOf(card, 6), skills };
}
