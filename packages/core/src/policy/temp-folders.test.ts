import { expect, test } from "vitest";
import { policyOf } from "../../test/project.js";
import { nodeFileSystem, parseCall } from "../index.js";

const LINKS = { "/tmp": "/private/tmp", "/private/tmp/out": "/etc" };
const fsWith = (TMPDIR) => ({
  ...nodeFileSystem,
  home: () => "/tmp/me/home",
  variable: (name) => ({ TMPDIR })[name],
  stat: (path) =>
    path.endsWith("/l") ? undefined : { kind: path in LINKS ? "link" : "directory", size: 0 },
  readLink: (path) => LINKS[path],
  list: () => [],
});

function verdict(call, keys = {}, temp = "/var/t/") {
  const policy = policyOf(keys, { root: "/tmp/work/project", fs: fsWith(temp) });
  return policy.check({ ...parseCall(call), unattended: true }).verdict;
}

test.each([
  ["Bash(echo x > /tmp/note.txt)", "allow"],
  ["Write(/private/tmp/a/b.txt)", "allow"],
  ["Write(/var/t/a.txt)", "allow"],
  ["Write(/tmp/work2/a.txt)", "allow"],
  ["Write(/tmp/work/outside/a.txt)", "deny"],
  ["Write(/tmp/me/a.txt)", "deny"],
  ["Write(/tmp/personakit-1/settings.json)", "deny"],
  ["Write(/tmp/out/a.txt)", "deny"],
  ["Bash(ln -s /etc /tmp/l && echo x > /tmp/l/a)", "deny"],
  ["Bash(rm -r /tmp/)", "deny"],
])("unattended, %s: %s", (call, expected) => {
  expect(verdict(call)).toBe(expected);
});

test("the persona's own allows and denies still apply", () => {
  expect(verdict("Write(/tmp/a.txt)", { tools: ["Write(docs/**)"] })).toBe("deny");
  expect(verdict("Write(/tmp/a.txt)", { disallowedTools: ["Write(/tmp/**)"] })).toBe("deny");
});

test.each(["/", "/tmp/me/home"])("TMPDIR=%s opens nothing", (temp) => {
  expect(verdict(`Write(${temp}/a.txt)`, {}, temp)).toBe("deny");
});
