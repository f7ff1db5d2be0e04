import assert from "node:assert/strict";
import cedar from "@cedar-policy/cedar-wasm/nodejs";
import { PolicyEngine } from "@microsoft/agent-governance-sdk";
import { newEnforcer, newModelFromString } from "casbin";
import { compare, perInput } from "../measure.mjs";
import { noLookup, policyOf, temporaryProject } from "../setup.mjs";

const words = (text) => text.trim().split(/\s+/);
const rulesOf = (effect, tool, paths) => words(paths).map((path) => ({ effect, tool, path }));

/** The toolkit's only wildcard is a last `.*`, so it gets each name with dots. */
const dotted = (tool) => tool.replace(/_+/g, ".");

const NAMES = {
  rules: [
    ...words(`mcp__github__delete_* mcp__github__merge_pull_request mcp__memory__delete_*
      mcp__db__drop_table mcp__slack__post_*`).map((tool) => ({ effect: "deny", tool })),
    ...words(`TodoWrite WebSearch mcp__github__* mcp__memory__* mcp__db__query mcp__db__list_*
      mcp__slack__search_* mcp__jira__get_* mcp__jira__add_comment mcp__sentry__* mcp__docs__search
      mcp__time__now mcp__browser__snapshot mcp__linear__list_* mcp__linear__get_issue`).map(
      (tool) => ({ effect: "allow", tool }),
    ),
  ],
  calls: words(`TodoWrite WebSearch mcp__github__get_issue mcp__github__list_commits
    mcp__github__delete_branch mcp__github__merge_pull_request mcp__memory__read_graph
    mcp__memory__delete_entities mcp__db__query mcp__db__list_tables mcp__db__drop_table
    mcp__slack__search_messages mcp__slack__post_message mcp__jira__get_issue mcp__jira__assign
    mcp__sentry__list_errors mcp__docs__search mcp__time__now mcp__browser__click
    mcp__linear__list_teams`).map((tool) => ({ tool, action: dotted(tool) })),
};

const PATHS = {
  rules: [
    ...rulesOf("deny", "Read", "**/*.pem **/*.key config/secrets/** data/private/**"),
    ...rulesOf("deny", "Write", "src/generated/** **/*.lock"),
    ...rulesOf("allow", "Read", "src/** test/** docs/** config/** data/** scripts/** **/*.md"),
    ...rulesOf("allow", "Read", "packages/web/** packages/api/**"),
    ...rulesOf("allow", "Write", "src/** test/** docs/**/*.md packages/web/src/** tmp/**"),
  ],
  calls: words(`src/index.ts src/server/routes/user.ts src/generated/schema.ts src/tls/dev.pem
    test/user.test.ts docs/guide/setup.md docs/logo.png config/app.json config/secrets/db.json
    data/private/users.csv scripts/release.sh README.md packages/web/src/app.tsx
    packages/api/src/main.ts vendor/lib/index.js tmp/build.lock`).flatMap((path) => [
    { tool: "Read", path },
    { tool: "Write", path },
  ]),
};

function personakit(rules, options) {
  const written = (effect) =>
    rules
      .filter((rule) => rule.effect === effect)
      .map(({ tool, path }) => (path ? `${tool}(${path})` : tool));
  const policy = policyOf({ allow: written("allow"), deny: written("deny") }, options);
  return ({ tool, path }) =>
    policy.check({ tool, input: path ? { file_path: path } : {} }).verdict === "allow";
}

async function casbin(rules) {
  const matcher = rules[0].path
    ? "r.tool == p.tool && globMatch(r.path, p.path)"
    : "globMatch(r.tool, p.tool)";
  const enforcer = await newEnforcer(
    newModelFromString(`[request_definition]
r = tool, path
[policy_definition]
p = tool, path, eft
[policy_effect]
e = some(where (p.eft == allow)) && !some(where (p.eft == deny))
[matchers]
m = ${matcher}`),
  );
  await enforcer.addPolicies(rules.map(({ tool, path = "", effect }) => [tool, path, effect]));
  return ({ tool, path = "" }) => enforcer.enforceSync(tool, path);
}

function cedarPolicy({ effect, tool, path }) {
  const head = effect === "allow" ? "permit" : "forbid";
  if (tool.includes("*")) {
    return `${head}(principal, action, resource) when { context.tool like "${tool}" };`;
  }
  // Cedar's one wildcard crosses slashes.
  const when = path ? ` when { context.path like "${path.replace(/\*\*(\/\*)?/g, "*")}" }` : "";
  return `${head}(principal, action == Action::"${tool}", resource)${when};`;
}

function preparsedCedar(id, rules) {
  const parsed = cedar.preparsePolicySet(id, { staticPolicies: rules.map(cedarPolicy).join("\n") });
  assert.equal(parsed.type, "success");
  return ({ tool, path }) =>
    cedar.statefulIsAuthorized({
      principal: { type: "Persona", id: "bench" },
      action: { type: "Action", id: tool },
      resource: { type: "Project", id: "bench" },
      context: path ? { path } : { tool },
      preparsedPolicySetId: id,
      entities: [],
    }).response.decision === "allow";
}

/** Its first matching rule wins, and the denies come first. */
function toolkit(rules) {
  const engine = new PolicyEngine(
    rules.map(({ tool, effect }) => ({ action: dotted(tool), effect })),
  );
  return ({ action }) => engine.evaluate(action) === "allow";
}

async function measure(id, { rules, calls }, root) {
  assert.equal(rules.length, 20);
  const engines = Object.entries({
    ours: personakit(rules, { root, fs: noLookup }),
    withLookup: personakit(rules, { root }),
    casbin: await casbin(rules),
    Cedar: preparsedCedar(id, rules),
    ...(!rules[0].path && { toolkit: toolkit(rules) }),
  });
  const answers = engines.map(([, allows]) => calls.filter((call) => allows(call)));
  assert.ok(answers[0].length > 0 && answers[0].length < calls.length);
  for (const [i, [name]] of engines.entries()) {
    assert.deepEqual(answers[i], answers[0], `${name} allows other calls than Personakit`);
  }
  return compare(Object.fromEntries(engines.map(([name, run]) => [name, perInput(calls, run)])), {
    warmUp: 10,
  });
}

export default async function decisions() {
  const root = temporaryProject(PATHS.calls.map(({ path }) => path));
  const names = await measure("names", NAMES, root);
  const paths = await measure("paths", PATHS, root);
  const beside = (name, ours, times, faster) =>
    ["casbin", "Cedar"].map((peerName) => ({
      name,
      ours,
      peer: times[peerName],
      peerName,
      faster,
    }));
  return [
    {
      name: "Name decision, 20 rules",
      ours: names.ours,
      peer: names.toolkit,
      peerName: "Microsoft's governance toolkit",
      faster: 4,
    },
    ...beside("Name decision, 20 rules", names.ours, names),
    ...beside("Path decision, 20 rules", paths.ours, paths, 20),
    ...beside("Path decision, with link lookup", paths.withLookup, paths),
  ];
}
