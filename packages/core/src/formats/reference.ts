/** Only files that hold several entries take a `#NAME`, so `c#.md` stays a file name. */
const FILE_AND_NAME = /^(.+\.(?:ya?ml|jsonc?))#([^/]+)$/i;

/** Splits `FILE#NAME`, which picks one entry of a manifest or pack. Any other text is all path. */
export function splitReference(reference: string): { path: string; name?: string } {
  const [, path = reference, name] = FILE_AND_NAME.exec(reference) ?? [];
  return { path, name };
}
