import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { onTestFinished } from "vitest";
import { repositoryFiles } from "../../core/test/repository.js";
import { findPersona, listPersonas } from "../src/index.js";

export const md = (keys, body = "Prompt.") => `---\n${keys}\n---\n${body}\n`;
export const tools = ({ persona }) =>
  persona.allow.flatMap(({ rules }) => rules.map(({ text }) => text));

/** A folder with a git project in app/ and a home in home/. `{ link }` makes a link. */
export function world(files, { cwd = "app", home = "home", git = "app" } = {}) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "personakit-discovery-")));
  onTestFinished(() => rmSync(top, { recursive: true }));
  mkdirSync(join(top, cwd), { recursive: true });
  for (const [name, content] of Object.entries({ ...repositoryFiles(git), ...files })) {
    const path = join(top, name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof content === "object" && "link" in content) symlinkSync(content.link, path);
    else writeFileSync(path, content);
  }
  const options = { cwd: join(top, cwd), env: { HOME: join(top, home) } };
  return {
    top,
    options,
    where: ({ path }) => relative(top, path),
    find: (name) => findPersona(name, options),
    list: () => listPersonas(options),
    listed: (name) => listPersonas(options).personas.find(({ persona }) => persona.name === name),
  };
}
