import assert from "node:assert/strict";
import { compare, perInput } from "../measure.mjs";
import { noLookup, policyOf } from "../setup.mjs";

const read = (file_path) => ({ tool: "Read", input: { file_path } });
const write = (file_path) => ({ tool: "Write", input: { file_path } });
const fetch = (host) => ({ tool: "WebFetch", input: { url: `https://${host}/guide` } });
const bash = (command) => ({ tool: "Bash", input: { command } });
const named = (tool) => ({ tool, input: {} });
const refund = (input) => ({ tool: "mcp__billing__refund", input });
const issue = (repo) => ({ tool: "mcp__github__get_issue", input: { owner: "acme", repo } });
const when = (rule, conditions) => ({ rule, when: conditions });

// Each shape gives its nth rule, with a call that the rule decides. Shared prefixes and leading
// wildcards are here on purpose: an index on the first segment alone would not help them.
const SHAPES = {
  Name: [
    (n) => ["allow", `mcp__app${n}__get_issue`, named(`mcp__app${n}__get_issue`)],
    (n) => ["allow", `mcp__app${n}`, named(`mcp__app${n}__search`)],
    (n) => ["allow", `mcp__app${n}__list_*`, named(`mcp__app${n}__list_users`)],
    (n) => ["deny", `mcp__github__delete_${n}_*`, named(`mcp__github__delete_${n}_branch`)],
    (n) => ["deny", `mcp__*__drop_${n}`, named(`mcp__db__drop_${n}`)],
  ],
  Path: [
    (n) => ["allow", `Read(service${n}/**)`, read(`service${n}/src/main.go`)],
    (n) => ["allow", `Write(packages/p${n}/src/**/*.ts)`, write(`packages/p${n}/src/a/b.ts`)],
    (n) => ["allow", `Read(docs/page${n}.md)`, read(`docs/page${n}.md`)],
    (n) => ["allow", `Write(apps/*/feature${n}/**)`, write(`apps/web/feature${n}/view.tsx`)],
    (n) => ["allow", `Read(lib/m${n}/*.{js,json})`, read(`lib/m${n}/index.js`)],
    (n) => ["deny", `Read(**/*.key${n})`, read(`deploy/tls/site.key${n}`)],
    (n) => ["deny", `Read(.env${n}.*)`, read(`apps/web/.env${n}.local`)],
    (n) => ["deny", `Write(**/generated${n}/**)`, write(`src/generated${n}/schema.ts`)],
  ],
  Shell: [
    (n) => ["allow", `Bash(npm run task${n} *)`, bash(`npm run task${n} -- --watch`)],
    (n) => ["allow", `Bash(tool${n}:*)`, bash(`tool${n} status | head -3`)],
    (n) => ["deny", `Bash(git push remote${n} --force*)`, bash(`git push -f remote${n} main`)],
    (n) => ["deny", `Bash(kubectl * --purge${n} *)`, bash(`kubectl --purge${n} delete pod`)],
    (n) => ["deny", `Bash(*secret${n}*)`, bash(`cat notes/secret${n}.txt`)],
  ],
  Domain: [
    (n) => ["allow", `WebFetch(domain:docs${n}.example.com)`, fetch(`docs${n}.example.com`)],
    (n) => ["allow", `WebFetch(domain:*.site${n}.example)`, fetch(`www.site${n}.example`)],
    (n) => ["deny", `WebFetch(domain:ads${n}.example)`, fetch(`ads${n}.example`)],
  ],
  // Many rules on one tool, which only their arguments tell apart.
  "`when`": [
    (n) => ["allow", when("mcp__github__*", { owner: "acme", repo: `r${n}` }), issue(`r${n}`)],
    (n) => ["deny", when("mcp__github__*", { repo: [`a${n}`, `b${n}`] }), issue(`b${n}`)],
    (n) => [
      "allow",
      when("mcp__billing__refund", { shop: `s${n}`, amount: { maximum: 100 } }),
      refund({ shop: `s${n}`, amount: 5 }),
    ],
    (n) => [
      "allow",
      when(`mcp__mail${n}__send`, { to: { pattern: "[a-z]+@acme" } }),
      { tool: `mcp__mail${n}__send`, input: { to: "me@acme" } },
    ],
  ],
};

/** Calls that no rule matches, which a plain scan finds slowest. */
const UNMATCHED = {
  Name: [named("mcp__other__search"), named("mcp__github__get_issue")],
  Path: [read("packages/other/src/index.ts"), write("apps/web/pages/home.tsx")],
  Shell: [bash("npm run other"), bash("git push origin main")],
  Domain: [fetch("other.example.com"), fetch("example.org")],
  "`when`": [issue("other"), refund({ shop: "other", amount: 5 })],
};

function sampler(kind, count) {
  const shapes = SHAPES[kind];
  const cases = Array.from({ length: count }, (_, n) => shapes[n % shapes.length](1000 + n));
  const rules = (effect) => cases.filter(([each]) => each === effect).map(([, rule]) => rule);
  const policy = policyOf(
    { allow: rules("allow"), deny: rules("deny") },
    { root: "/project", fs: noLookup },
  );
  for (const [effect, rule, call] of cases) {
    const decision = policy.check(call);
    assert.deepEqual([decision.verdict, decision.rule], [effect, rule.rule ?? rule]);
  }
  for (const call of UNMATCHED[kind]) assert.equal(policy.check(call).verdict, "deny");

  // Both sizes get 20 matched calls of the same shapes, drawn from the whole list.
  const stride = shapes.length * Math.floor(count / 20 / shapes.length) + 1;
  const matched = Array.from({ length: 20 }, (_, i) => cases[(i * stride) % count][2]);
  return perInput([...matched, ...UNMATCHED[kind]], (call) => policy.check(call));
}

export default async function scaling() {
  const rows = [];
  for (const kind of Object.keys(SHAPES)) {
    const times = await compare({ ours: sampler(kind, 1000), peer: sampler(kind, 20) });
    rows.push({ name: `${kind} decision, 1,000 rules`, ...times, peerName: "20 rules", atMost: 2 });
  }
  return rows;
}
