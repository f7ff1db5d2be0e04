import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createPolicy, parseCall, parsePersona } from "../src/index.js";

const made = [];

export function removeProjects() {
  for (const root of made.splice(0)) rmSync(root, { recursive: true, force: true });
}

/** Builds a temp folder. `files` is a list of paths, or a map from path to contents. */
export function makeProject({ files = [], links = {} } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "personakit-")));
  made.push(root);
  const place = (path) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    return join(root, path);
  };
  const contents = Array.isArray(files)
    ? files.map((path) => [path, "text\n"])
    : Object.entries(files);
  for (const [path, text] of contents) writeFileSync(place(path), text);
  for (const [path, target] of Object.entries(links)) symlinkSync(target, place(path));
  return root;
}

/** A persona with these frontmatter keys. */
export function personaOf(frontmatter, options = {}) {
  return parsePersona(
    `---\n${JSON.stringify({ name: "tester", ...frontmatter }, null, 1)}\n---\nPrompt.`,
    options,
  );
}

/** A policy for these frontmatter keys, with shorthands for calls written like rules. */
export function policyOf(frontmatter, options = {}) {
  const policy = createPolicy(personaOf(frontmatter), { root: "/project", ...options });
  const decide = (call, cwd) => policy.check({ ...parseCall(call), cwd });
  return { ...policy, decide, verdict: (call, cwd) => decide(call, cwd).verdict };
}

/** A policy for one `permissions` block. */
export function permit(allowed_tools, deny = [], options = {}) {
  return policyOf({ permissions: { allowed_tools, deny } }, options);
}
