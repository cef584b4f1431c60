/** A link's fragment is `view/version/data`: MessagePack, compressed by zlib, in base64url. */

import { decode, encode } from "@msgpack/msgpack";
import { hasMoreValues } from "./counting.js";
import { type Kind, requireKnown, unpack, VERSION } from "./format.js";

/** Browsers refuse a longer address. */
export const LONGEST_LINK = 2_000_000;
/** Chats and mail programs may cut a longer one. */
export const LONG_LINK = 8_000;
const MOST_BYTES = 64 << 20;
const MOST_VALUES = 2_000_000;

export async function fragmentOf<Work>({ name }: Kind<Work>, work: Work): Promise<string> {
  const plain = bounded(encode(work, { ignoreUndefined: true }).slice());
  const bytes = await through(new CompressionStream("deflate"), plain);
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${name}/${VERSION}/${base64.replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "")}`;
}

export async function workIn<Work>(kind: Kind<Work>, fragment: string): Promise<Work> {
  const [, number, data = ""] = fragment.split("/");
  const version = Number(number);
  requireKnown(version);
  let work: unknown;
  try {
    const plain = await through(new DecompressionStream("deflate"), fromBase64(data));
    work = decode(bounded(plain));
  } catch (error) {
    throw error instanceof TooLarge ? error : new Error("it is damaged, or was cut short");
  }
  return unpack(kind, { version, work });
}

/** In either alphabet. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text.replace(/-/g, "+").replace(/_/g, "/")), (it) =>
    it.charCodeAt(0),
  );
}

class TooLarge extends Error {}

function bounded(plain: Uint8Array<ArrayBuffer>) {
  if (hasMoreValues(plain, MOST_VALUES)) throw new TooLarge("it holds too many values");
  return plain;
}

async function through(codec: GenericTransformStream, bytes: Uint8Array<ArrayBuffer>) {
  let size = bytes.length;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new TooLarge();
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(codec).pipeThrough(limit);
  try {
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch (error) {
    // A response hides why its stream failed.
    throw size > MOST_BYTES ? new TooLarge(`it holds over ${MOST_BYTES >> 20} MB`) : error;
  }
}
