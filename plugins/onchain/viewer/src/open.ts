import { secp256k1 } from "@noble/curves/secp256k1.js";
import { keccak_256 } from "@noble/hashes/sha3.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Letter } from "./chat.js";
import { contentRoot } from "./root.js";

type Bytes = Uint8Array<ArrayBuffer>;

const slotSize = 145;
const nonceSize = 12;
const signatureSize = 65;
const maxEnvelope = 64 << 20;
const maxLetter = 256 << 20;

/** A reason that the chat cannot be shown, with its cure as the message. */
export class Problem extends Error {
  constructor(readonly title: string, cure: string) {
    super(cure);
  }
}

export interface Link {
  root: string;
  key: Bytes;
  network: string;
}

export function parseLink({ pathname, hash }: Location): Link {
  const root = /\/s\/(0x[0-9a-f]{64})\/?$/i.exec(pathname)?.[1]?.toLowerCase();
  if (!root) {
    throw new Problem("No chat is named", "This page opens the links that “z0g share --link” prints. They end in /s/0x…#k=…");
  }
  const fields = new URLSearchParams(hash.slice(1));
  const key = fields.get("k") ?? "";
  if (!/^[\w-]{43}$/.test(key)) {
    throw new Problem("The link has no whole key", "The part after #k= is missing or cut short. Copy the whole link again.");
  }
  const binary = atob(key.replaceAll("-", "+").replaceAll("_", "/"));
  return { root, key: Uint8Array.from(binary, (c) => c.charCodeAt(0)), network: fields.get("n") ?? "mainnet" };
}

/** Fetches the bytes with this root. The request names nothing else. */
export async function download(gateway: string, root: string): Promise<Bytes> {
  const unreachable = new Problem("0G Storage cannot be reached", `${new URL(gateway).host} did not answer. Check your connection and reload, or open the link with “z0g pull”.`);
  const response = await fetch(`${gateway}/file?root=${root}`, { credentials: "omit", cache: "no-store" }).catch(() => fail(unreachable));
  if (!response.body || (!response.ok && response.status !== 404)) throw unreachable;
  const data = await readAll(response.body, maxEnvelope).catch((error: unknown) => fail(error instanceof Problem ? error : unreachable));
  if (contentRoot(data) === root) return data;
  // The gateway reports its failures as JSON with status 200.
  if (response.status === 404 || /^\s*\{.*"code":\s*10[123]\b/s.test(new TextDecoder().decode(data.subarray(0, 500)))) {
    throw new Problem("The chat was not found", "0G Storage has no file with this root. If it was only just shared, wait a minute and reload. Otherwise check the link.");
  }
  throw new Problem("The data was altered", "The bytes that the gateway sent do not match the link’s root, so none of them are shown. Try again later, or use “z0g pull”.");
}

/** Decrypts an envelope and checks its sender's signature. */
export async function open(data: Bytes, key: Bytes): Promise<Letter> {
  if (new TextDecoder().decode(data.subarray(0, 4)) !== "z0gs") {
    throw new Problem("This is not a shared chat", "The file is on 0G Storage, but z0g did not share it as a link.");
  }
  if (data[4] !== 1) throw new Problem("This viewer is too old", "The chat has a newer format. Open the link with an up-to-date z0g.");
  if (!isSecureContext) throw new Problem("This page needs HTTPS", "Browsers decrypt only on https:// pages and on localhost.");
  const headerEnd = 6 + (data[5] ?? 0) * slotSize;
  const cipher = { name: "AES-GCM", iv: data.subarray(headerEnd, headerEnd + nonceSize), additionalData: data.subarray(0, headerEnd) };
  const ciphertext = data.subarray(headerEnd + nonceSize, data.findLastIndex((byte) => byte !== 0));
  const content = await crypto.subtle
    .decrypt(cipher, await crypto.subtle.importKey("raw", key, "AES-GCM", false, ["decrypt"]), ciphertext)
    .catch(() => fail(new Problem("The key is wrong", "The data is authentic, but the key in this link does not open it. Ask the sender for the link again.")));
  const packed = new Uint8Array(content, signatureSize);
  const text = await readAll(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")), maxLetter);
  const letter = JSON.parse(new TextDecoder().decode(text)) as Letter;
  if ((await signer(new Uint8Array(content, 0, signatureSize), packed)) !== letter.from.toLowerCase()) {
    throw new Problem("The sender is forged", "The chat is not signed by the account that it names, so it is not shown.");
  }
  return letter;
}

async function signer(signature: Bytes, packed: Bytes): Promise<string> {
  const statement = "z0g share v1 " + bytesToHex(new Uint8Array(await crypto.subtle.digest("SHA-256", packed)));
  const digest = keccak_256(utf8ToBytes(`\x19Ethereum Signed Message:\n${statement.length}${statement}`));
  const key = secp256k1.Signature.fromBytes(signature.subarray(0, 64), "compact").addRecoveryBit((signature[64] ?? 0) % 27).recoverPublicKey(digest);
  return "0x" + bytesToHex(keccak_256(key.toBytes(false).subarray(1)).subarray(12));
}

async function readAll(stream: ReadableStream<Bytes>, limit: number): Promise<Bytes> {
  const reader = stream.getReader();
  const parts: Bytes[] = [];
  for (let size = 0, part = await reader.read(); !part.done; part = await reader.read()) {
    if ((size += part.value.length) > limit) {
      await reader.cancel();
      throw new Problem("The chat is too large", `It is over the limit of ${limit >> 20} MB.`);
    }
    parts.push(part.value);
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

function fail(problem: Problem): never {
  throw problem;
}
