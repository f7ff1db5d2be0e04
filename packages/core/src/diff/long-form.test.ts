import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { createGuard, createPolicy, diffAccess, parseCall, parsePersona } from "../index.js";

const root = realpathSync(mkdtempSync(join(tmpdir(), "personakit-diff-")));
afterAll(() => rmSync(root, { recursive: true }));
for (const folder of ["docs", "src"]) mkdirSync(join(root, folder));
symlinkSync("../docs/a.md", join(root, "src/link.md"));

const persona = (keys) => parsePersona(`---\n${JSON.stringify({ name: "p", ...keys })}\n---\n`);
const diff = (from, to) => diffAccess(persona(from), persona(to), { root });
const allows = (...allowed_tools) => ({ permissions: { allowed_tools } });
const denies = (...deny) => ({ permissions: { allowed_tools: ["*"], deny } });
const asks = (...ask) => ({ permissions: { allowed_tools: ["*"], ask } });
const PAY = "mcp__pay__send";
const pay = (when, more) => ({ rule: PAY, when, ...more });
const times = (rule, max_calls) => ({ rule, max_calls });
const but = (rule, ...except) => ({ rule, except });

const NARROW_TO_WIDE = [
  [allows(pay({ to: "a" })), allows(PAY)],
  [allows(pay({ to: "a" })), allows(pay({ to: ["a", "b"] }))],
  [allows(pay({ to: "a" })), allows({ rule: "mcp__pay", when: { to: "a" } })],
  [allows(pay({ to: "a" })), allows(pay({ to: { pattern: "[ab]" } }))],
  [allows(pay({ to: "a", n: 1 })), allows(pay({ to: "a" }))],
  [allows(pay({ n: { maximum: 100 } })), allows(pay({ n: { maximum: 101 } }))],
  [allows(pay({ n: { minimum: 0, maximum: 9 } })), allows(pay({ n: { maximum: 9 } }))],
  [allows(pay({ n: [1, 2] })), allows(pay({ n: { maximum: 9 } }))],
  [allows(times(PAY, 2)), allows(times(PAY, 3))],
  [allows(times(PAY, 2)), allows(PAY)],
  [allows(times(PAY, 2)), allows(times(PAY, 2), times(PAY, 1))],
  [allows(pay({ to: "a" }, { max_calls: 2 })), allows(times(PAY, 2))],
  [allows(times("Bash(git push *)", 1)), allows(times("Bash(git *)", 1))],
  [allows(but("Write", "src/**")), allows("Write")],
  [allows(but("Write(**)", "src/**")), allows(but("Write(**)", "src/a/**"))],
  [allows("Write(docs/**)"), allows(but("Write(**)", "src/**"))],
  [allows(but("WebFetch", "a.test")), allows(but("WebFetch", "b.a.test"))],
  [allows(but("Bash(rm *)", "src/**")), allows("Bash(rm *)")],
  [denies("Read(.env*)"), denies(but("Read(.env*)", ".env.example"))],
  [denies(but("Read(.env*)", ".env.a")), denies(but("Read(.env*)", ".env.a", ".env.b"))],
  [denies(but("Bash(rm *)", "dist/a/**")), denies(but("Bash(rm *)", "dist/**"))],
  [denies("WebFetch(domain:a.test)"), denies(but("WebFetch(domain:a.test)", "b.a.test"))],
  [denies(PAY), denies(pay({ to: "a" }))],
  [denies(pay({ to: ["a", "b"] })), denies(pay({ to: "a" }))],
  [denies(pay({ to: "a" })), denies(pay({ to: "a", n: 1 }))],
  [denies(pay({ n: { minimum: 5 } })), denies(pay({ n: { minimum: 6 } }))],
  [denies("Read(.env)"), denies({ rule: "Read(.env)", when: { limit: 1 } })],
  [denies(pay({ to: "a" })), asks(pay({ to: "a" }))],
  [asks(PAY), asks(pay({ to: "a" }))],
  [asks(pay({ to: ["a", "b"] })), asks(pay({ to: "a" }))],
];

test.each(NARROW_TO_WIDE)("%j to %j widens, and the way back does not", (narrow, wide) => {
  expect(diff(narrow, wide).widens).toBe(true);
  expect(diff(wide, narrow).changes.filter(({ widens }) => widens)).toEqual([]);
});

test("counts add up across tools", () => {
  const split = (each) => allows(times(PAY, each), times("mcp__pay__void", each));
  expect([2, 3].map((n) => diff(allows(times("mcp__pay", 4)), split(n)).widens)).toEqual([
    false,
    true,
  ]);
});

test("a deny that lists another type stops matching that type's other values", () => {
  expect(diff(denies(pay({ to: "a" })), denies(pay({ to: ["a", 1] }))).widens).toBe(true);
});

test("an allow that names a tool for more calls lifts a deny on all writes for them", () => {
  const named = (rule) => ({ permissions: { allowed_tools: ["mcp__pay", rule], deny: ["Write"] } });
  expect(diff(named(pay({ to: "a" })), named(pay({ to: "b" }))).widens).toBe(true);
  expect(diff(named(pay({ to: ["a", "b"] })), named(pay({ to: "b" }))).widens).toBe(false);
});

test("another order or reason is no change", () => {
  const from = allows(pay({ to: ["a", "b"], n: 1 }, { max_calls: 2 }), but("Read", "a", "b"));
  const to = allows(
    but("read", "b", "a"),
    pay({ n: 1, to: ["b", "a"] }, { max_calls: 2, reason: "x" }),
  );
  expect(diff(from, to).changes).toEqual([]);
});

test("a change is shown in its long form", () => {
  const upTo = (maximum) => allows(pay({ n: { maximum } }, { max_calls: 3 }));
  expect(
    diff(upTo(5), upTo(9)).changes.map(({ change, subject, widens }) => [change, subject, widens]),
  ).toEqual([
    ["gained", `allow ${PAY} when n is at most 9 for 3 calls`, true],
    ["lost", `allow ${PAY} when n is at most 5 for 3 calls`, false],
  ]);
});

test("finds the one wider rule among 2,000 on one tool", { timeout: 60_000 }, () => {
  const many = (maximum) =>
    allows(
      ...Array.from({ length: 2000 }, (_, n) =>
        pay({ org: "o", to: `r${n}`, n: { maximum: maximum(n) } }),
      ),
    );
  const { changes } = diff(
    many(() => 5),
    many((n) => (n === 1500 ? 6 : 4)),
  );
  expect(changes.filter(({ widens }) => widens).map(({ subject }) => subject)).toEqual([
    `allow ${PAY} when org is o and to is r1500 and n is at most 6`,
  ]);
});

const PATHS = [[], ["docs/**"], ["docs/a.md"], ["*.md"], ["src/**", "docs/**"], [".env"]];
const HOSTS = [[], ["a.test"], ["b.a.test"], ["*.a.test"]];
const EXCEPTIONS = Object.entries({
  Read: PATHS,
  Write: PATHS,
  Edit: PATHS,
  "Read(**)": PATHS,
  "Read(src/**)": PATHS,
  "Write(docs/**)": PATHS,
  "Write(.git/hooks/*)": PATHS,
  "Bash(cat *)": PATHS,
  WebFetch: HOSTS,
  "WebFetch(domain:a.test)": HOSTS,
  ...Object.fromEntries(
    ["Bash", "*", "mcp__fs", "mcp__pay", PAY, "*send*"].map((rule) => [rule, [[]]]),
  ),
});
const WHENS = [
  { to: "a" },
  { to: ["a", "b"] },
  { to: ["a", 1] },
  { to: { pattern: "[ab]" } },
  { to: { maximum: 1 } },
  { to: { minimum: 1, maximum: 2 } },
  { to: "a", n: 1 },
];
const ARGUMENTS = [
  {},
  { to: "a" },
  { to: "b" },
  { to: "a", n: 1 },
  { to: 1 },
  { to: 2 },
  { to: ["a", "c"] },
];
const CALLS = [
  ...[".env", "docs/a.md", "docs/b.ts", "src/link.md", ".git/hooks/a"].flatMap((path) => [
    ...[`Read(${path})`, `Write(${path})`, `Edit(${path})`, `Bash(cat ${path})`].map((call) =>
      parseCall(call),
    ),
    ...[PAY, "mcp__fs__write_file"].map((tool) => ({ tool, input: { path } })),
  ]),
  ...[
    "Grep(docs)",
    "Bash(cat a > docs/a.md)",
    "WebFetch(https://a.test)",
    "WebFetch(https://b.a.test)",
  ].map((call) => parseCall(call)),
  ...[PAY, "mcp__pay__send_all"].map((tool) => ({ tool, input: {} })),
  { tool: PAY, input: { command: "cat .env" } },
].flatMap((call) => ARGUMENTS.map((more) => ({ ...call, input: { ...call.input, ...more } })));

test("when nothing is marked, no call gets a milder verdict, or runs more often", {
  timeout: 120_000,
}, () => {
  let seed = 31;
  const below = (count) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % count;
  };
  const pick = (items) => items[below(items.length)];
  const make = (isAllow, [rule, exceptions] = pick(EXCEPTIONS)) => ({
    rule,
    except: pick(exceptions),
    when: below(2) ? pick(WHENS) : undefined,
    max_calls: isAllow && below(3) === 0 ? 1 + below(2) : undefined,
  });
  const some = (most, isAllow) => Array.from({ length: below(most + 1) }, () => make(isAllow));
  const vary = (rules, isAllow) => [
    ...rules.flatMap((old) => {
      const key = pick(["when", "except", "max_calls"]);
      const fresh = make(
        isAllow,
        EXCEPTIONS.find(([rule]) => rule === old.rule),
      );
      return pick([
        old,
        old,
        old,
        { ...old, [key]: fresh[key] },
        { ...old, [key]: fresh[key] },
        [],
      ]);
    }),
    ...some(Number(below(4) === 0), isAllow),
  ];
  const rank = (policy, call) => ["allow", "ask", "deny"].indexOf(policy.check(call).verdict);
  const runs = (policy, call) => {
    const guard = createGuard(policy, { attended: true });
    return [1, 2, 3, 4].filter(() => guard.begin(call).end().verdict !== "deny").length;
  };
  let unmarked = 0;
  for (let round = 0; round < 75; round++) {
    const [allowed_tools, ask, deny] = [some(5, true), some(1), some(2)];
    const extra = pick([{}, {}, { tools: ["Read", "mcp__fs", "mcp__pay"] }]);
    const from = { permissions: { allowed_tools, ask, deny }, ...extra };
    const to = {
      permissions: { allowed_tools: vary(allowed_tools, true), ask: vary(ask), deny: vary(deny) },
      ...extra,
    };
    if (round % 5 === 0) expect(diff(from, from).changes, JSON.stringify(from)).toEqual([]);
    if (diff(from, to).widens) continue;
    unmarked++;
    const [before, after] = [from, to].map((keys) => createPolicy(persona(keys), { root }));
    const isCounted = allowed_tools.some(({ max_calls }) => max_calls);
    const looser = CALLS.filter((call) => {
      const now = rank(after, call);
      if (now === 2) return false;
      return now < rank(before, call) || (isCounted && runs(after, call) > runs(before, call));
    });
    expect(looser.slice(0, 2), JSON.stringify({ from, to })).toEqual([]);
  }
  expect(unmarked).toBeGreaterThan(20);
});
