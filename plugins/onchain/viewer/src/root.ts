import { keccak_256 } from "@noble/hashes/sha3.js";
import { bytesToHex, concatBytes } from "@noble/hashes/utils.js";

const chunkSize = 256;

/** Returns the 0G Storage content root of data, in hex. */
export function contentRoot(data: Uint8Array): string {
  const chunks = Math.max(1, Math.ceil(data.length / chunkSize));
  const unit = Math.max(1, 2 ** (32 - Math.clz32(chunks - 1)) / 16);
  const padded = new Uint8Array(Math.ceil(chunks / unit) * unit * chunkSize);
  padded.set(data);
  return "0x" + bytesToHex(subtree(padded));
}

// Pairing neighbours level by level puts the largest whole power of two on the left.
function subtree(data: Uint8Array): Uint8Array {
  if (data.length === chunkSize) return keccak_256(data);
  const left = 2 ** (31 - Math.clz32(data.length - 1));
  return keccak_256(concatBytes(subtree(data.subarray(0, left)), subtree(data.subarray(left))));
}
