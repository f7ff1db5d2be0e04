import { type Diagnostic, PersonaError } from "../diagnostics.js";
import { quoteDescription } from "./sloppy-description.js";
import { quoteStars } from "./unquoted-stars.js";
import { type Located, parseYaml } from "./yaml.js";

/** Parses YAML. If it fails only for an unquoted wildcard, that is repaired with a warning. */
export function parseWithStars(
  yaml: string,
  file: string | undefined,
  firstLine = 1,
  diagnostics: Diagnostic[] = [],
): Located {
  try {
    return parseYaml(yaml, file, firstLine);
  } catch (error) {
    const repair = quoteStars(yaml);
    if (repair.indexes.length === 0) throw error;
    const keys = parseYaml(repair.yaml, file, firstLine);
    const message =
      'An unquoted * is not valid YAML and was read as a wildcard. Put it in quotes: "*".';
    for (const line of repair.indexes.map((index) => firstLine + index))
      diagnostics.push({ severity: "warning", code: "unquoted-wildcard", message, file, line });
    return keys;
  }
}

/** The same for frontmatter, where an unquoted `description` is repaired too. */
export function parseFrontmatter(
  yaml: string,
  file: string | undefined,
  firstLine: number,
  diagnostics: Diagnostic[],
): Located {
  try {
    return parseWithStars(yaml, file, firstLine, diagnostics);
  } catch (error) {
    if (!(error instanceof PersonaError)) throw error;
    const repair = quoteDescription(yaml, file, firstLine);
    // Quoting the description cannot repair an error on an earlier line.
    if (!repair || (error.diagnostics[0]?.line ?? 0) < repair.line) throw error;
    const keys = parseWithStars(repair.yaml, file, firstLine, diagnostics);
    const message = "The description is not valid YAML and was read as text. Put it in quotes.";
    const { line } = repair;
    diagnostics.push({ severity: "warning", code: "unquoted-description", message, file, line });
    return keys;
  }
}
