import fc from "fast-check";
import { expect, test } from "vitest";
import { foreignCalls } from "../../test/foreign-calls.js";
import { makeProject, personaOf } from "../../test/project.js";
import { createPolicy, lintPersona, parseCall } from "../index.js";

const root = makeProject({ files: ["lib/a.ts"] });
const list = (text) => text.trim().split(/\s*[;\n]\s*/);

const GLOBS = list(`lib; ./lib; lib/**; lib/*; lib/?.ts; lib/????????.ts; lib/[!a]*; lib/a.ts; *.ts
  **/*.ts; lib/**/a.ts; lib/*/*; .git/hooks/*; /opt/**`);
const FAMILIES = [
  ["Read", "Write", "Edit"]
    .flatMap((tool) => [...Array(4).fill(tool), ...GLOBS.map((glob) => `${tool}(${glob})`)])
    .concat(list("*; apply_patch; write_file; view")),
  list(`Bash; Bash(git *); Bash(git push*); Bash(git push *); Bash(git push:*); Bash(git push -f*)
    Bash(git * -f); Bash(git push origin *); Bash(git -c *); Bash(git log * | head *)`),
  list(`WebFetch; WebFetch(domain:a.test); WebFetch(domain:*.a.test); WebFetch(domain:b.a.test)
    WebFetch(domain:*.test); Skill; Skill(a*); Skill(ab); Skill(*b); Skill(c)`),
];
const PATHS = list(`lib; lib/a.ts; lib/b.ts; lib/abcdefgh.ts; lib/x/a.ts; lib/x/y/a.ts; a.ts; x/lib
  x/lib/a.md; .git/hooks/pre-push; /opt/a; /opt/a.ts`);
const CALLS = [
  ...PATHS.flatMap((path) => ["Read", "Write", "Edit"].map((tool) => `${tool}(${path})`)),
  ...list(`git log; git log | head; git push; git push:x; git push -f; git push origin main -f
    git pushy; git -c core.pager=x push; timeout 1 git push origin x`).map(
    (line) => `Bash(${line})`,
  ),
  ...list("a.test; b.a.test; c.b.a.test; b.test").map((host) => `WebFetch(https://${host})`),
  ...list("Skill(a); Skill(ab); Skill(b); Skill(c)"),
]
  .map((call) => parseCall(call))
  .concat(foreignCalls(PATHS, ["git log", "git push origin x"]))
  .flatMap((call) => [false, true].map((unattended) => ({ ...call, unattended })));
const OTHER_KEYS = [
  {},
  {},
  { disallowedTools: ["Edit"] },
  { disallowedTools: ["Write"] },
  { tools: ["Write", "Bash", "Skill"] },
  { skills: ["a*"], sandbox: { allowed_domains: ["b.*"] } },
];
const NO_EFFECT = ["shadowed-rule", "redundant-rule", "never-matches"];

const personas = fc.constantFrom(FAMILIES[0], ...FAMILIES).chain((family) => {
  const some = (maxLength) => fc.uniqueArray(fc.constantFrom(...family), { maxLength });
  const permissions = fc.record({ allowed_tools: some(4), ask: some(2), deny: some(2) });
  return fc.tuple(permissions, fc.constantFrom(...OTHER_KEYS));
});

function verdicts(persona) {
  const policy = createPolicy(persona, { root });
  return CALLS.map((call) => `${JSON.stringify(call)} ${policy.check(call).verdict}`);
}

test("removing a rule that lint says has no effect changes no verdict", { timeout: 60_000 }, () => {
  const seen = new Set();
  const property = fc.property(personas, ([permissions, keys]) => {
    const persona = personaOf({ permissions, ...keys });
    for (const { code, line } of lintPersona(persona, { root })) {
      if (!NO_EFFECT.includes(code)) continue;
      seen.add(code);
      const others = (rules) => rules.filter((rule) => rule.line !== line);
      const allow = persona.allow.map((each) => ({ ...each, rules: others(each.rules) }));
      const without = { ...persona, allow, ask: others(persona.ask) };
      expect(without).not.toEqual(persona);
      const before = new Set(verdicts(persona));
      expect(
        verdicts(without).filter((each) => !before.has(each)),
        `${code}:${line}`,
      ).toEqual([]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
  expect([...seen].sort()).toEqual([...NO_EFFECT].sort());
});
