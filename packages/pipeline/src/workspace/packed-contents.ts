// Git compresses what is in a bundle, and the binary files in a patch. A search must see through that.
import { inflateSync } from "node:zlib";

const BASE85 = Buffer.from(
  "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~",
);
const DIGITS = Uint8Array.from({ length: 256 }, (_, code) => BASE85.indexOf(code));
const BINARY_HUNK = "\nGIT binary patch\n";
const [OFFSET_DELTA, REF_DELTA] = [6, 7];

/** What a patch gives as the new content of its binary files. */
export function* binariesInPatch(patch: Buffer): Generator<Buffer> {
  for (let at = patch.indexOf(BINARY_HUNK); at >= 0; at = patch.indexOf(BINARY_HUNK, at + 1)) {
    const head = at + BINARY_HUNK.length;
    const [start, end] = [patch.indexOf("\n", head) + 1, patch.indexOf("\n\n", head)];
    const kind = /^(literal|delta) \d+\n$/.exec(patch.toString("latin1", head, start))?.[1];
    if (!kind) continue;
    try {
      const content = inflateSync(fromBase85(patch.subarray(start, end + 1)));
      yield kind === "delta" ? addedBy(content) : content;
    } catch {
      // A patch that a step wrote by hand may be damaged, and then git cannot read it either.
    }
  }
}

/** Each line is a letter for its length, and groups of five digits. Only the last is padded. */
function fromBase85(lines: Buffer): Buffer {
  const bytes = Buffer.alloc(lines.length);
  let size = 0;
  for (let at = 1; at < lines.length; at += lines[at] === 10 ? 2 : 0) {
    let value = 0;
    for (const last = at + 5; at < last; at++) value = value * 85 + (DIGITS[lines[at] ?? 0] ?? 0);
    size = bytes.writeUInt32BE(value, size);
  }
  return bytes.subarray(0, size);
}

/** The content of each object in a bundle. */
export function* objectsInBundle(bundle: Buffer): Generator<Buffer> {
  const pack = bundle.indexOf("\n\nPACK") + 2;
  const idBytes = bundle.subarray(0, pack).includes("\n@object-format=sha256\n") ? 32 : 20;
  let at = pack + 12;
  for (let left = bundle.readUInt32BE(pack + 8); left > 0; left--) {
    const type = (bundle.readUInt8(at) >> 4) & 7;
    at = afterNumber(bundle, at);
    if (type === OFFSET_DELTA) at = afterNumber(bundle, at);
    if (type === REF_DELTA) at += idBytes;
    // Node's types do not know what `info` returns.
    const { buffer, engine } = inflateSync(bundle.subarray(at), { info: true }) as unknown as {
      buffer: Buffer;
      engine: { bytesWritten: number };
    };
    at += engine.bytesWritten;
    yield type >= OFFSET_DELTA ? addedBy(buffer) : buffer;
  }
}

/** The bytes that a delta brings, without those that it copies from its base. */
function addedBy(delta: Buffer): Buffer {
  const added: Buffer[] = [];
  for (let at = afterNumber(delta, afterNumber(delta, 0)); at < delta.length; ) {
    const order = delta.readUInt8(at++);
    const isCopy = order >= 128;
    // A copy has one byte for each of its low bits that is set.
    const size = isCopy ? (order - 128).toString(2).replaceAll("0", "").length : order;
    if (!isCopy) added.push(delta.subarray(at, at + size));
    at += size;
  }
  return Buffer.concat(added);
}

/** A number goes on while the top bit of its byte is set. */
function afterNumber(bytes: Buffer, start: number): number {
  let at = start;
  while (bytes.readUInt8(at++) >= 128);
  return at;
}
