// Python's memory begins with a copy of the data in its WebAssembly file, which is mostly never
// changed. Leaving that out of the snapshot saves a phone more than a megabyte.

export const DATA_BYTES = 4 << 20;

/**
 * Take the data out of a snapshot, or put it back: each is an exclusive-or.
 * @param {Uint8Array} snapshot
 * @param {Uint8Array} initial The first DATA_BYTES of a memory in which nothing has run yet.
 */
export function toggleInitialData(snapshot, initial) {
  // The second word of a snapshot says where its header ends.
  const start = new DataView(snapshot.buffer, snapshot.byteOffset).getUint32(4, true);
  const words = new Int32Array(snapshot.buffer, snapshot.byteOffset + start, DATA_BYTES / 4);
  const data = new Int32Array(initial.buffer, 0, DATA_BYTES / 4);
  for (let at = 0; at < data.length; at++) words[at] ^= data[at];
}
