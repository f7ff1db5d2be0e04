import { unescape as percentDecode } from "node:querystring";

/** A URI without all that a server might ignore in it, so that every spelling of a file is one. */
export interface Place {
  readonly scheme: string;
  /** The host, then each part of the path. */
  readonly parts: readonly string[];
}

const MAX_LENGTH = 8192;
const MAX_PARTS = 64;
const MAX_DECODINGS = 4;
const SCHEME = /^([a-z][a-z\d+.-]*):/;

/** Whether a URI has the scheme that skills usually have. */
export function hasSkillScheme(uri: string): boolean {
  return fold(uri.slice(0, MAX_LENGTH)).trimStart().startsWith("skill:");
}

/** Undefined if the URI is too long, or has `..`, which servers resolve in different ways. */
export function placeOf(uri: string): Place | undefined {
  if (uri.length > MAX_LENGTH || /(?:^|[/\\:])\.\.\s*(?:$|[/\\?#;])/.test(fold(uri)))
    return undefined;
  const text = fold(uri.replace(/[?#].*/s, "")).trim();
  const parts = text
    .replace(SCHEME, "")
    .split(/[/\\]/)
    .filter(Boolean)
    .map((part, at) => (at === 0 ? part.replace(/^.*@/s, "").replace(/:\d*$/, "") : part))
    .map((part) => part.replace(/[?#;].*/s, "").replace(/[.\s]+$/, ""))
    .filter(Boolean);
  return parts.length > MAX_PARTS ? undefined : { scheme: SCHEME.exec(text)?.[1] ?? "", parts };
}

/** The place and each folder above it, innermost first. Each ends in a slash. */
export function foldersOf({ scheme, parts }: Place): string[] {
  return parts.map((_, up) => `${scheme}://${parts.slice(0, parts.length - up).join("/")}/`);
}

/** The folder and the name of the skill, if the URI is that of a `SKILL.md`. */
export function skillAt(uri: string): { folder: string; name: string } | undefined {
  const place = placeOf(uri);
  if (place?.parts.at(-1) !== "skill.md") return undefined;
  const [folder, name] = [foldersOf(place)[1], place.parts.at(-2)];
  return folder && name ? { folder, name } : undefined;
}

/** The part of a URI template that no variable changes, up to a slash. */
export function fixedPartOf(template: string): string {
  return template.replace(/\{\/.*|[^/{]*\{.*/s, "");
}

function fold(uri: string): string {
  let text = uri;
  for (let round = 0; round < MAX_DECODINGS; round++) text = percentDecode(text);
  return text
    .normalize("NFKC")
    .replace(/[\p{Cc}\p{Cf}]/gu, "")
    .toLowerCase();
}
