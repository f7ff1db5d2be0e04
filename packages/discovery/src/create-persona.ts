import { type Contents, NewFile, savePersona } from "./draft/persona-file.js";
import { COMMON_TESTS, sampleCall } from "./draft/sample-calls.js";
import { roleOf } from "./draft/starters.js";
import type { StarterOptions } from "./draft/types.js";

/**
 * Writes a commented starter that fits its name and parents to `.mew/personas/NAME/PERSONA.md` in the
 * project root, and returns its path. It may shadow a built-in, but never replaces or hides a file of
 * the project or the user.
 *
 * @throws PersonaError when the name is unfit or taken, or a parent does not load.
 */
export function createPersona(name: string, options: StarterOptions = {}): string {
  const file = new NewFile(name, options);
  savePersona({ path: file.path, text: file.text(starter(file, options.extends ?? [])) });
  return file.path;
}

function starter(file: NewFile, given: readonly string[]): Contents {
  const role = roleOf(file.name);
  const title = file.name.replaceAll("-", " ");
  const parents = [...new Set([...given, "secrets"])];
  const inherited = file.load({
    description: title,
    parents,
    prompt: "",
    appends: false,
    allow: [],
  });
  const [edit, test] = ["Write(src/app.ts)", "Bash(npm test)"];
  const tests = {
    allow: [
      ...role.allow.flatMap((rule) => sampleCall(rule) ?? []).slice(0, 3),
      ...COMMON_TESTS.allow,
      test,
      edit,
    ],
    ask: ["Bash(git push)"],
    deny: [edit, ...COMMON_TESTS.deny],
  };
  // A parent with a prompt is a role already, and a name is no reason to widen it.
  if (inherited.prompt !== "") {
    return {
      description: `This project's ${title}, built on ${given.join(" and ")}`,
      parents,
      prompt: `In this project you are the ${title}. Keep to that part of the work.`,
      appends: true,
      allow: [],
      tests,
    };
  }
  const limitsNetwork = !role.needsNetwork && inherited.allowedDomains === undefined;
  return {
    description: role.description,
    parents: given.length > 0 ? parents : [...role.ruleSets, ...parents],
    prompt: `You are this project's ${title}. ${role.prompt}`,
    appends: role.codes === true,
    allow: [{ rules: ["Read", "Grep", "Glob", ...role.allow] }],
    ask: [{ rules: role.ask ?? [] }],
    sandbox: limitsNetwork ? { allowed_domains: [] } : {},
    tests,
  };
}
