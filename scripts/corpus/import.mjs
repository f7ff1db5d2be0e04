// Checks that an imported rule never lets through a call that Claude Code would stop.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { importClaudeSettings } from "../../packages/claude/dist/import/index.js";
import { createPolicy, parsePersona } from "../../packages/core/dist/index.js";
import { claudeRuns, split } from "./claude-model.mjs";

function commandsFor(scope = "zz *") {
  const pattern = scope.replace(/:\*$/, " *");
  const [filled, bare] = [
    pattern.replaceAll("*", "zz"),
    pattern.replace(/ ?\*+$/, "").replaceAll("*", "zz"),
  ];
  const endings = ["", "x", ":x", " zz yy", " zz ../zz", " && other"];
  return [filled, ...endings.map((end) => bare + end), `other ${filled}`].filter((line) =>
    line.trim(),
  );
}

function pathsFor(scope = "zz", { root, home }) {
  const [, mark, rest] = /^(\/\/|~\/|\.?\/|)(.*?)\/?$/s.exec(scope);
  const start = { "//": "/", "~/": home }[mark] ?? root;
  const name = rest.replaceAll("*", "zz");
  const near = [
    name,
    `${name}/in`,
    `${name}x`,
    `deep/${name}`,
    `${dirname(name)}/deep/${basename(name)}`,
  ];
  const elsewhere = [root, dirname(root)].map((folder) => join(folder, name));
  return [...near.map((each) => join(start, each)), ...elsewhere];
}

/** Calls that a rule matches, and near misses. */
function callsFor(rule, places) {
  const { tool, scope } = split(rule) ?? split(rule.replace(/\W.*/s, ""));
  const around = (name) => [name, `${name}x`, `${name}:x`, `x${name}`];
  const name = (scope ?? "zz").replace(/^domain:| \*$/g, "").replaceAll("*", "zz");
  if (tool === "Bash") return commandsFor(scope).map((command) => ({ tool, input: { command } }));
  if (/^(?:Read|Write|Edit)$/.test(tool)) {
    return [...new Set(pathsFor(scope, places))].flatMap((file_path) =>
      ["Read", "Write", "Edit"].map((each) => ({ tool: each, input: { file_path } })),
    );
  }
  if (tool === "WebFetch") {
    const urls = [name, `sub.${name}`, `${name}.test`, `x${name}`].map(
      (host) => `https://${host}/`,
    );
    return urls.filter((url) => URL.canParse(url)).map((url) => ({ tool, input: { url } }));
  }
  if (tool === "Skill") return around(name).map((skill) => ({ tool, input: { skill } }));
  if (tool === "Agent")
    return around(name).map((subagent_type) => ({ tool, input: { subagent_type } }));
  const own = tool.replaceAll("*", "zz");
  const tools = /^mcp__(?!.*__)/.test(own) ? [`${own}__zz`, `${own}x__zz`] : [own, `${own}x`];
  return tools.map((each) => ({ tool: each, input: {} }));
}

/** Settings with the rule in one list. A deny or an ask gets allows to overrule. */
function settingsFor(rule, list, calls) {
  if (list === "allow") return { allow: [rule] };
  const allowFor = ({ tool, input }) =>
    tool === "Bash" ? `Bash(${input.command.split(" ")[0]} *)` : tool;
  return { allow: [...new Set(calls.map(allowFor))], [list]: [rule] };
}

/** The policy that a settings file's import gives. */
function importedPolicy(file, root) {
  const { keys } = importClaudeSettings(file, { root });
  const persona = parsePersona(`---\n${JSON.stringify({ name: "corpus", ...keys })}\n---\n`);
  return createPolicy(persona, { root });
}

/** Imports each rule as an allow, an ask and a deny, and returns the calls that only we allow. */
export function checkImport(corpus) {
  const { rules } = JSON.parse(readFileSync(join(corpus, "claude-rules.json"), "utf8"));
  const root = realpathSync(mkdtempSync(join(tmpdir(), "import-")));
  const [file, places] = [join(root, ".claude/settings.json"), { root, home: homedir() }];
  mkdirSync(dirname(file));
  const failures = [];
  const counts = { calls: 0, theirs: 0, both: 0 };
  try {
    for (const { rule } of rules) {
      const calls = callsFor(rule, places);
      for (const list of ["allow", "ask", "deny"]) {
        const permissions = settingsFor(rule, list, calls);
        writeFileSync(file, JSON.stringify({ permissions }));
        const policy = importedPolicy(file, root);
        for (const call of calls) {
          const ours = policy.check(call).verdict === "allow";
          const theirs = claudeRuns(permissions, call, places);
          counts.calls++;
          counts.theirs += theirs;
          counts.both += theirs && ours;
          if (ours && !theirs) failures.push(`${list} ${rule}: allows ${JSON.stringify(call)}`);
        }
      }
    }
  } finally {
    rmSync(root, { recursive: true });
  }
  console.log(
    `Import: of ${counts.calls} calls under ${rules.length} rules, Claude Code runs ${counts.theirs}. We allow ${counts.both} of those, and ${failures.length} others.`,
  );
  return counts.both === 0 ? ["The import allows nothing."] : failures;
}
