import {
  closeSync,
  fstatSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";

// V8 does not check saved bytecode, and crashes on a damaged part. So the file holds a mark and
// then the bytecode twice. Comparing the copies takes far less time than loading node:zlib or
// node:crypto for a checksum.

/** Tells a file of zeros, whose halves are equal too, from a sound one. */
const MARK = "bytecode";
const CHUNK_BYTES = 65_536;

/**
 * The saved bytecode, or `undefined` if the file is missing, unreadable or damaged. It is read into
 * `spare` if it fits.
 */
export function readBytecode(file: string, spare?: Buffer): Buffer | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    return readCopies(descriptor, spare);
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function readCopies(descriptor: number, spare?: Buffer): Buffer | undefined {
  const length = (fstatSync(descriptor).size - MARK.length) / 2;
  if (length <= 0 || !Number.isInteger(length)) return undefined;
  const end = MARK.length + length;
  const first = spare && spare.length >= end ? spare.subarray(0, end) : Buffer.allocUnsafe(end);
  if (readSync(descriptor, first) !== first.length) return undefined;
  if (first.toString("latin1", 0, MARK.length) !== MARK) return undefined;
  // The second copy passes through one small buffer, so that it takes no memory.
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let start = MARK.length; start < first.length; start += CHUNK_BYTES) {
    const count = readSync(descriptor, chunk);
    if (!chunk.subarray(0, count).equals(first.subarray(start, start + CHUNK_BYTES))) {
      return undefined;
    }
  }
  return first.subarray(MARK.length);
}

/** Replaces whatever is at `file`. Where that is not possible, it does nothing. */
export function saveBytecode(file: string, makeBytecode: () => Buffer): void {
  const draft = `${file}.${process.pid}.cache`;
  try {
    // In a read-only install this fails before any time goes into making the bytecode.
    writeFileSync(draft, MARK);
    try {
      const bytecode = makeBytecode();
      writeFileSync(draft, Buffer.concat([bytecode, bytecode]), { flag: "a" });
      rmSync(file, { force: true, recursive: true });
      renameSync(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch {
    // The next run compiles again, with the same results.
  }
}
