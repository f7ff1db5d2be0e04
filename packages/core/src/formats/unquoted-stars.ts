/** The lists in which `*` is a wildcard. */
const LISTS =
  /^(?:tools|tools_deny|disallowedTools|allowed_tools|ask|deny|include|exclude|skills|allowed|(?:default_)?allowed_domains)$/;

/** `*`, `*.example.com` or `*delete*`. A plain `*name` may be an alias, and so stand for anything. */
const WILDCARD = /^\*(?:\.[\w.-]+|[\w-]+\*[\w*-]*)?$/;

/**
 * Quotes the wildcards that YAML would take for aliases, in a list's value or entries. Every line
 * keeps its number. `indexes` has the lines that changed.
 */
export function quoteStars(yaml: string): { yaml: string; indexes: number[] } {
  const indexes: number[] = [];
  let list = "";
  let textIndent = Infinity;
  const lines = yaml.split("\n").map((line, index) => {
    const indent = line.search(/\S/);
    if (indent < 0 || indent > textIndent || line[indent] === "#") return line;
    const [start = "", key] = /^ *(?:([\w-]+):(?: +|$)|- +)/.exec(line) ?? [];
    const value = line.slice(start.length).split(" #", 1)[0]?.trimEnd() ?? "";
    textIndent = /(?:^|: )[|>][+\d-]{0,2}$/.test(value) ? indent : Infinity;
    const owner = key ?? (start ? list : "");
    if (key !== undefined || !start) list = value === "" || value.startsWith("#") ? owner : "";
    const quoted = LISTS.test(owner) ? quoteValue(value) : value;
    if (quoted === value) return line;
    indexes.push(index);
    return start + quoted;
  });
  return { yaml: lines.join("\n"), indexes };
}

function quoteValue(value: string): string {
  if (!value.startsWith("[")) {
    const [first = ""] = value.split(",", 1);
    return WILDCARD.test(first.trimEnd()) ? JSON.stringify(value) : value;
  }
  return value.replace(/"(?:\\.|[^"\\])*"|'[^']*'|\([^()]*\)|[^\s,[\]("']+/g, (word, at) =>
    WILDCARD.test(word) && /[[,] ?$/.test(value.slice(Math.max(at - 2, 0), at))
      ? `"${word}"`
      : word,
  );
}
