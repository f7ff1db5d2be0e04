import { type Diagnostic, PersonaError } from "../../diagnostics.js";
import { suggest } from "../../suggest.js";
import type { Declaration } from "../build-persona.js";
import type { FormatFile } from "../format.js";
import { looksLikeLimit } from "../limit-keys.js";
import { lookalikesIn } from "../lookalikes.js";
import { readMarkdown } from "../markdown.js";
import { isMapping, Located } from "../yaml.js";

/** Says that a part of a file allows less here than in its host. */
export type Narrowed = (node: Located, message: string) => void;

/** Collects `narrowed` warnings in `diagnostics`. */
export const narrowedInto =
  (diagnostics: Diagnostic[]): Narrowed =>
  ({ place }, message) => {
    diagnostics.push({ severity: "warning", code: "narrowed", message, ...place });
  };

/** Throws for a value that is not what its host takes. */
export function invalid({ place }: Located, message: string): never {
  throw PersonaError.of("invalid-value", message, place);
}

/** The keys of a block, each with its value. A block that is not written has none. */
export function blockOf(node: Located, name: string): [string, Located][] {
  if (node.value === undefined) return [];
  if (!isMapping(node.value)) invalid(node, `${name} must be a block of keys and values.`);
  return Object.keys(node.value).map((key) => [key, node.at(key)]);
}

/** Refuses a key that is not `known` and was probably meant as a limit. */
export function refuseOtherLimits(agent: Located, host: string, known: readonly string[]): void {
  for (const [key, node] of blockOf(agent, "An agent")) {
    if (known.includes(key)) continue;
    const meant = suggest(key, known);
    if (!looksLikeLimit(key) && !(meant && looksLikeLimit(meant))) continue;
    const cure = meant ? `Did you mean \`${meant}\`?` : "Remove it, or write a persona file.";
    const message = `\`${key}\` is not read in an agent file of ${host}, so it would limit nothing. ${cure}`;
    throw PersonaError.of("unknown-key", message, node.place);
  }
}

/** These keys of an agent, as far as it has them. */
export function pick(agent: Located, ...keys: string[]): Record<string, unknown> {
  const entries = keys.map((key) => [key, agent.at(key).value]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Translates a list of tool names. `translate` gives nothing for one that has no counterpart. */
export function translateTools(
  list: Located,
  translate: (name: string) => readonly string[] | undefined,
  narrowed: Narrowed,
): string[] | undefined {
  if (list.value === undefined) return undefined;
  const names: unknown = typeof list.value === "string" ? list.value.split(",") : list.value;
  if (!Array.isArray(names) || names.some((name) => typeof name !== "string"))
    invalid(list, "`tools` must be a list of names, or [] for none.");
  const lookalikes = lookalikesIn("tools", list);
  if (lookalikes.length > 0) throw new PersonaError(lookalikes);
  const written = names.map((name: string) => name.trim()).filter(Boolean);
  const unknown = written.filter((name) => !translate(name));
  if (unknown.length > 0)
    narrowed(list, `These tools have no counterpart, and are left out: ${unknown.join(", ")}.`);
  return [...new Set(written.flatMap((name) => translate(name) ?? []))];
}

/** Rules that remove the MCP servers which an agent turns off, or of which it picks some tools. */
export function limitedServers(servers: Located, narrowed: Narrowed): string[] {
  return blockOf(servers, "The MCP servers").flatMap(([name, server]) => {
    const settings = blockOf(server, `The server ${name}`);
    const picks = settings.some(([key, { value }]) => /tools/i.test(key) && `${value}` !== "*");
    if (picks) narrowed(server, `Only some tools of ${name} are picked, so all are left out.`);
    const isOff = server.at("enabled").value === false;
    return picks || isOff ? `mcp__${name.replace(/[^\w.-]/g, "*")}__*` : [];
  });
}

/** No host knows these, so a file that has one is a persona file wherever it lies. */
const OWN_KEYS = [
  ...["mew", "polytoken", "toolFilter", "sandbox", "extends"],
  ...["permissions.allowed_tools", "permissions.ask", "permissions.deny"],
];

/** Reads an agent that is written as Markdown with frontmatter. Without a `name`, its text gives one. */
export function readAgentMarkdown(
  text: string,
  file: FormatFile,
  name: string | undefined,
  translate: (agent: Located, narrowed: Narrowed) => object | undefined,
): Declaration[] {
  return readMarkdown(text, file, () => true).flatMap((entry) => {
    const { keys, outline = { line: 1 } } = entry;
    const agent = new Located(keys, file.path, outline);
    if (OWN_KEYS.some((key) => agent.at(...key.split(".")).value !== undefined))
      return { ...entry, name: name ?? entry.name, skillsPreload: false };
    const diagnostics = [...(entry.diagnostics ?? [])];
    const translated = translate(agent, narrowedInto(diagnostics));
    if (!translated) return [];
    // The lines inside a list are no longer those of its entries.
    const children = new Map(
      [...(outline.children ?? [])].map(([key, { line, spill }]) => [key, { line, spill }]),
    );
    const rules = children.get("permission") ?? children.get("tools");
    if (rules && !children.has("permissions")) children.set("permissions", { ...rules });
    return {
      ...entry,
      name: name ?? entry.name,
      keys: translated,
      skillsPreload: false,
      outline: { line: outline.line, children },
      diagnostics,
    };
  });
}
