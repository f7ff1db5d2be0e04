import { closeSync, constants, openSync, readSync } from "node:fs";

/** Names are the same whatever their letter case, and however their accents are encoded. */
export function nameKey(name: string): string {
  // The first call of `normalize` loads Unicode tables, which a short command would notice.
  return (/[^ -~]/.test(name) ? name.normalize() : name).toLowerCase();
}

/** Enough for the frontmatter of nearly every file. */
const HEAD = Buffer.allocUnsafeSlow(8192);
const FRONTMATTER = /^---[^\n]*(\n[\s\S]*?\n)---/;
const NAME_LINE = /^[ \t]*["']?name["']?[ \t]*[:=].*/gim;
/** A name on one line, with no escape or other YAML syntax in it. */
const PLAIN_NAME = /^name: +(["']?)([^\s"'#\\:[{&*!|>]+)\1 *\n(?!\n*[ \t])/m;

/**
 * The start of a file, good only for spotting names: it also reads what loading will refuse, such
 * as UTF-16. Returns `undefined` when the file cannot be read.
 */
export function readStart(path: string, bytes = HEAD.length): string | undefined {
  const buffer = bytes === HEAD.length ? HEAD : Buffer.allocUnsafeSlow(bytes);
  let descriptor: number | undefined;
  try {
    // A named pipe would otherwise wait for a writer.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const text = buffer.toString("utf8", 0, readSync(descriptor, buffer, 0, bytes, 0));
    return text.replace(/[\0\uFEFF\uFFFD]/g, "").replace(/\r\n?/g, "\n");
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** The name of a Markdown persona, where that is certain without parsing it. */
export function plainName(text: string, stem?: string): string | undefined {
  const keys = FRONTMATTER.exec(text.trimStart())?.[1];
  if (keys === undefined) return undefined;
  if (!/name|\\/i.test(keys)) return stem;
  return keys.match(NAME_LINE)?.length === 1 ? PLAIN_NAME.exec(keys)?.[2] : undefined;
}

/** Every word that a broken file may have meant as its `name`. */
export function possibleNames(text: string): string[] {
  return (text.match(NAME_LINE) ?? []).flatMap((line) =>
    line.replace(/^.*?[:=]/, "").split(/[\s"'#,:[\]{}]+/),
  );
}

/** Every key of a broken manifest, at any depth. */
export function possibleKeys(text: string): string[] {
  return text.match(/(?<![^\s"'{},:])[^\s"'{},:]+(?=["']?:)/g) ?? [];
}
