/**
 * Whether some MessagePack claims over `most` values. Its decoder makes room for a list as soon as it
 * meets the length, so a few nested ones could take all memory. This builds nothing.
 */
export function hasMoreValues(bytes: Uint8Array, most: number): boolean {
  let [at, claimed] = [0, 1];
  const read = (width: number) => {
    at += width;
    return bytes.subarray(at - width, at).reduce((sum, byte) => 256 * sum + byte, 0);
  };
  const skip = (length: number) => {
    at += length;
  };
  for (let seen = 0; seen < claimed && claimed <= most && at < bytes.length; seen++) {
    const head = bytes[at++] as number;
    const isIn = (first: number, last: number) => head >= first && head <= last;
    // Maps, then lists.
    if (isIn(0x80, 0x8f)) claimed += 2 * (head - 0x80);
    else if (isIn(0xde, 0xdf)) claimed += 2 * read(2 << (head - 0xde));
    else if (isIn(0x90, 0x9f)) claimed += head - 0x90;
    else if (isIn(0xdc, 0xdd)) claimed += read(2 << (head - 0xdc));
    // Text, bytes, then numbers.
    else if (isIn(0xa0, 0xbf)) skip(head - 0xa0);
    else if (isIn(0xd9, 0xdb)) skip(read(1 << (head - 0xd9)));
    else if (isIn(0xc4, 0xc6)) skip(read(1 << (head - 0xc4)));
    else if (isIn(0xca, 0xd3)) skip(1 << (head % 4));
    else if (isIn(0xc7, 0xd8)) throw new Error("work has no extension types");
  }
  return claimed > most;
}
