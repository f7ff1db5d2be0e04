// Installs real personas where their hosts keep them, and checks that each is found by name with
// exactly the tools that it declares. What it declares is read here without Personakit's loader.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { findPersona, listPersonas } from "../../packages/discovery/dist/index.js";

const yaml = createRequire(new URL("../../packages/core/", import.meta.url))("js-yaml");
const read = (path) => readFileSync(path, "utf8");
const texts = (rules) => [...new Set(rules.map((rule) => rule.text ?? rule))].sort();

function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
}

const tree = (folder, target) =>
  filesIn(folder).map((path) => [path, join(target, path.slice(folder.length))]);

/** Line by line, as Claude Code reads them: some of these files are not valid YAML. */
function agentCase(path) {
  const keys = read(path).split(/^---\s*$/m)[1];
  const value = (key) => new RegExp(`^${key}:(.*(?:\\n\\s*- .*)*)`, "m").exec(keys)?.[1];
  const list = (key) => value(key)?.match(/[\w*][\w*.:-]*(?:\([^)]*\))?/g) ?? (value(key) && []);
  const persona = {
    name: value("name").trim(),
    allow: list("tools"),
    deny: list("disallowedTools"),
  };
  return { files: [[path, `project/.claude/agents/team/${basename(path)}`]], personas: [persona] };
}

function waveCase(folder) {
  const { personas, adapters } = yaml.load(read(join(folder, "wave.yaml")));
  return {
    files: tree(folder, "project"),
    personas: Object.entries(personas).map(([name, { adapter, permissions }]) => {
      const defaults = adapters[adapter].default_permissions;
      const deny = [...(permissions?.deny ?? []), ...(defaults?.deny ?? [])];
      return { name, allow: (permissions ?? defaults)?.allowed_tools ?? [], deny };
    }),
  };
}

function mewCase(path) {
  const { name, mew } = yaml.load(read(path).split(/^---\s*$/m)[1]);
  return {
    files: [[path, `project/.mew/personas/${name}/PERSONA.md`]],
    personas: [{ name, allow: mew.tools, deny: mew.tools_deny }],
  };
}

function packCase(folder) {
  const { name } = JSON.parse(read(join(folder, "pack.json")));
  return { files: tree(folder, `home/.wmind/packs/${name}`), personas: [{ name }] };
}

/** Returns a message for each persona that is not as declared. */
function run({ files, personas }) {
  const folder = mkdtempSync(join(tmpdir(), "personakit-corpus-"));
  try {
    for (const [from, to] of files) {
      mkdirSync(dirname(join(folder, to)), { recursive: true });
      writeFileSync(join(folder, to), readFileSync(from));
    }
    const cwd = join(folder, "project");
    mkdirSync(cwd, { recursive: true });
    const options = { cwd, root: cwd, env: { HOME: join(folder, "home") } };
    const listed = listPersonas(options).personas.filter(({ source }) => source !== "built-in");
    return personas.flatMap(({ name, allow, deny = [] }) => {
      try {
        assert.equal(listed.length, personas.length, "the number of personas listed");
        const found = [
          findPersona(name, options),
          listed.find((each) => each.persona.name === name),
        ];
        for (const { persona, source } of found) {
          assert.notEqual(source, "built-in");
          const allowed = persona.allow.map(({ rules }) => texts(rules));
          assert.deepEqual(allowed, allow ? [texts(allow)] : []);
          assert.deepEqual(texts([...persona.deny, ...persona.remove]), texts(deny));
        }
        return [];
      } catch (error) {
        return [`${name}: ${error.message}`];
      }
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Prints a count for each kind of file, and returns the failures. */
export function checkDiscovery(corpus) {
  const markdown = (path) => filesIn(join(corpus, path)).filter((file) => file.endsWith(".md"));
  const groups = {
    agents: markdown("agents").map(agentCase),
    "wave/project": [waveCase(join(corpus, "wave/project"))],
    "wave/restricted": [waveCase(join(corpus, "wave/restricted"))],
    mew: markdown("mew/crates/mew-prompts/resources/personas").map(mewCase),
    wmind: [packCase(join(corpus, "wmind/packs/starter"))],
  };
  return Object.entries(groups).flatMap(([group, cases]) => {
    const count = cases.flatMap(({ personas }) => personas).length;
    const failures = cases.flatMap(run);
    console.log(`${group}: ${count - failures.length} of ${count} personas are found as declared.`);
    return count === 0 ? [`${group} has no personas.`] : failures;
  });
}
