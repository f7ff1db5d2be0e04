// dependency-cruiser's rules, made from the "May import" tables of docs/architecture.md.
import { readFileSync } from "node:fs";

const CORE = "^packages/core/src/";
const ROOT_FILES = `${CORE}(?!index\\.ts$)[^/]+$`;
const PACKAGES = "^(?:packages|apps)/";

const page = readFileSync(new URL("../../docs/architecture.md", import.meta.url), "utf8");
const namesIn = (cell) => [...cell.matchAll(/`([^`]+)`/g)].map(([, name]) => name);

/** The rows of the table whose first column has this heading. */
function readTable(heading) {
  const table = page.split("\n\n").find((block) => block.startsWith(`| ${heading} |`));
  if (!table) throw new Error(`docs/architecture.md has no table that starts with "${heading}".`);
  const [, , ...rows] = table.trim().split("\n");
  return rows.map((row) => {
    const cells = row.split("|").slice(1, -1);
    return { name: namesIn(cells[0])[0], mayImport: namesIn(cells.at(-1)) };
  });
}

const forbid = (name, from, to) => ({
  name,
  from,
  to,
  severity: "error",
  comment: "docs/architecture.md says what may import what.",
});

/** A rule for each row, and one that keeps anything without a row from importing the others. */
function rulesFor({ heading, scope, pathOf, shared }) {
  const rows = readTable(heading);
  const listed = rows.map(({ name }) => pathOf(name));
  return [
    ...rows.map(({ name, mayImport }) =>
      forbid(
        `imports of ${name}`,
        { path: pathOf(name) },
        { path: scope, pathNot: [shared, ...[name, ...mayImport].map(pathOf)] },
      ),
    ),
    forbid(
      `has no row under "${heading}"`,
      { path: scope, pathNot: listed },
      { path: scope, pathNot: shared },
    ),
  ];
}

export default {
  forbidden: [
    ...rulesFor({
      heading: "Package",
      scope: PACKAGES,
      pathOf: (name) => `${PACKAGES}${name}/`,
      shared: CORE,
    }),
    ...rulesFor({
      heading: "In core",
      scope: CORE,
      pathOf: (name) => CORE + name,
      shared: ROOT_FILES,
    }),
    // The rules above cannot judge an import that leads nowhere.
    forbid("does not resolve", {}, { couldNotResolve: true, path: "^(?:\\.|@personakit/)" }),
  ],
  options: {
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    doNotFollow: { path: "node_modules|/(?:dist|test)/|\\.test\\.ts$" },
  },
};
