import { toJsonSchema } from "@valibot/to-json-schema";
import { longRuleSchema, personaSchema } from "../src/formats/schema.js";

const METADATA = "Kept as metadata. It limits nothing.";

// These stay out of the parser's schema, which every command loads. `polytoken` shares `mew`'s.
const DESCRIPTIONS = {
  name: "The persona's name. Defaults to the folder for PERSONA.md, else to the file name.",
  description: "What the persona is for. Shown in lists.",
  extends:
    "A parent or rule set, or a list of them. Allow lists join, and a parent's denies always stay.",
  model: "The model that runs it. `inherit` pins nothing.",
  temperature: "The sampling temperature, on hosts that take one.",
  adapter: "The host that runs it.",
  template: "`true` renders the prompt as a template.",
  prompt: "Text that goes before the body.",
  prompt_mode:
    "`append` adds the prompt to the parent's, or else to the host's own. Defaults to `replace`.",
  system_prompt_file: "A file whose text goes before the body.",
  mew: "mew's keys. A call must pass these limits and all the others.",
  polytoken: "An alias of `mew`. When both are present, `mew` replaces it whole.",
  "mew.model": "The model that runs it. Wins over the top-level `model`.",
  "mew.tools": "Only these tools. `[]` is none.",
  "mew.tools_deny": "Removes the named tools. A scoped entry, such as `Read(.env)`, is a deny.",
  "mew.skills": "Only these skills. `null` is all.",
  "mew.template": "`true` renders the prompt as a template. Wins over the top-level `template`.",
  "mew.transitions": "Limits on switching to another persona.",
  "mew.transitions.allowed": "The personas that a model may switch to.",
  "mew.transitions.confirm": "`true` asks the user before a switch.",
  "mew.color": METADATA,
  "mew.fallback_models": METADATA,
  "mew.autonomous_hint": METADATA,
  toolFilter: "Working Mind's tool filter. One that matches nothing leaves no tools.",
  "toolFilter.preset": "The tools to start from. Defaults to `all`.",
  "toolFilter.include": "Only these tools; with `readonly`, these and the read-only ones.",
  "toolFilter.exclude": "Removes these tools. Beats `preset` and `include`.",
  "toolFilter.fallback": "`all` keeps every tool that is not excluded when nothing matches.",
  permissions: "Rules for tool calls: deny, then ask, then allow, else deny.",
  "permissions.allowed_tools": "Calls that may run, such as `Read` or `Bash(git diff*)`.",
  "permissions.ask": "Calls that need the user's approval.",
  "permissions.deny": "Calls that never run, such as `Read(**/.env*)`.",
  "permissions.ignore_case":
    "`true` makes path denies and asks ignore letter case on every system.",
  "rule.rule": "The rule, such as `Read(**/.env*)`.",
  "rule.when": "What each named argument must be. Dots reach into objects.",
  "rule.except": "Paths, or hosts for a domain rule, that this rule alone leaves out.",
  "rule.max_calls": "How many calls it grants in one run or MCP session.",
  "rule.reason": "Shown to the model in the refusal.",
  sandbox: "Limits on the network, and what is opened to the programs that the persona starts.",
  "sandbox.allowed_domains":
    "The hosts that it may reach. `[]` is none. `localhost:5432` is one port of this machine.",
  "sandbox.writable": "Paths that programs may write, although the file tools may not.",
  "sandbox.readable": "Paths that programs may read, although the file tools may not.",
  "sandbox.stand_ins": "For a file that may not be read, the file that programs see in its place.",
  "sandbox.env": "The variables of commands in the sandbox.",
  "sandbox.env.pass": "Variables that reach commands although they look secret. `*` is any text.",
  "sandbox.env.set": "Variables to set for commands, such as `NODE_ENV: test`.",
  skills: "Only these skills. `null` is all. In a Claude subagent, the skills to preload.",
  token_scopes: "The forge permissions that it needs, such as `pulls:write`.",
  tools: "Only these tools. `[]` is none.",
  disallowedTools: "Removes the named tools. A scoped entry, such as `Read(.env)`, is a deny.",
  permissionMode: "`plan` allows only read-only tools. Other modes are metadata.",
  tests: "Calls and the verdicts that they should get. `persona test` checks them.",
  "tests.allow": "Calls that should be allowed.",
  "tests.ask": "Calls that should need approval.",
  "tests.deny": "Calls that should be denied.",
  pipelines: METADATA,
  hooks: "Kept as metadata, with a warning. Hooks are not run.",
  mcpServers: "Kept as metadata. The servers are not started.",
  color: METADATA,
  mode: METADATA,
  memory: METADATA,
  maxTurns: "How many times the model may reply to one prompt.",
};

const scalars = ["string", "number", "boolean"].map((type) => ({ type }));
const tests = (properties) => ({
  type: "object",
  properties,
  minProperties: 1,
  additionalProperties: false,
});
const WHEN = {
  type: "object",
  minProperties: 1,
  additionalProperties: {
    anyOf: [
      ...scalars,
      { type: "array", minItems: 1, items: { anyOf: [...scalars, { type: "null" }] } },
      tests({ minimum: { type: "number" }, maximum: { type: "number" } }),
      tests({
        pattern: { type: "string", description: "A regular expression for the whole value." },
      }),
    ],
  },
};

function describeKeys(block, prefix = "") {
  if (!block.properties) return;
  // The parser finds a misspelt limit by edit distance. A schema can only refuse every unknown key.
  block.additionalProperties = false;
  for (const [key, value] of Object.entries(block.properties)) {
    const path = prefix + key;
    value.description = DESCRIPTIONS[path];
    if (!value.description) throw new Error(`Describe \`${path}\` in test/json-schema.ts.`);
    describeKeys(value, path === "polytoken" ? "mew." : `${path}.`);
  }
}

/** What persona.schema.json must hold. */
export function generateJsonSchema() {
  const schema = toJsonSchema(personaSchema);
  describeKeys(schema);
  const { $schema: _, ...longRule } = toJsonSchema(longRuleSchema);
  describeKeys(longRule, "rule.");
  Object.assign(longRule.properties.when, WHEN);
  for (const [key, list] of Object.entries(schema.properties.permissions.properties)) {
    if (!list.anyOf) continue;
    const { max_calls: __, ...restricting } = longRule.properties;
    const properties = key === "allowed_tools" ? longRule.properties : restricting;
    list.anyOf[1].items.anyOf[1] = { ...longRule, properties };
  }
  // The parser refuses an empty filter or sandbox, which would limit nothing.
  schema.properties.toolFilter.minProperties = 1;
  schema.properties.sandbox.minProperties = 1;
  return { $schema: schema.$schema, title: "Personakit persona", ...schema };
}
