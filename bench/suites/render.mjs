import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parsePersona } from "@personakit/core";
import { renderPrompt } from "@personakit/templating";
import { compare, perInput, perProcess } from "../measure.mjs";
import { cli, temporaryProject } from "../setup.mjs";

const { Environment } = createRequire(import.meta.url)("minijinja-js");

// No functions of ours: calling back into JavaScript would slow the peer unfairly.
const PROMPTS = {
  conditions: `You are {{ persona_name }}, running {{ model_id }} on {{ provider_id }}.
{% if supports_vision %}Look at any screenshot first.{% else %}Ask for images in words.{% endif %}
Tools: {{ tools | join(", ") }}.
{% if "bash" in tools %}Run the tests before you answer.{% endif %}
{% if denied_tools %}Not available: {{ denied_tools | join(", ") }}.{% endif %}`,
  loop: `{% for tool in tools | sort %}
{{ loop.index }}. {{ tool | upper }}{{ "." if loop.last else ";" }}
{%- endfor %}`,
};

const context = {
  persona_name: "bench",
  model_id: "deepseek-v4-flash",
  provider_id: "deepseek",
  supports_vision: true,
  tools: ["bash", "edit", "glob", "grep", "read", "write"],
  denied_tools: [],
};

const fileOf = (prompt) => `---\nname: bench\ntemplate: true\n---\n${prompt}`;

async function warm(name, prompt) {
  const persona = parsePersona(fileOf(prompt));
  const environment = new Environment();
  environment.addTemplate(name, prompt);
  const ours = (context) => renderPrompt(persona, { context }).prompt;
  const peer = (context) => environment.renderTemplate(name, context);
  assert.equal(ours(context), peer(context));
  const turns = Array(50).fill(context);
  const times = await compare({ ours: perInput(turns, ours), peer: perInput(turns, peer) });
  return { name: `warm render, ${name}`, ...times, peerName: "minijinja-js", faster: 2 };
}

export default async function render() {
  const rows = [];
  for (const [name, prompt] of Object.entries(PROMPTS)) rows.push(await warm(name, prompt));

  const cwd = temporaryProject([".git/HEAD"]);
  const prompt = `{{ transclude("mew://system_prompts/base") }}\n${PROMPTS.conditions}`;
  writeFileSync(join(cwd, "bench.md"), fileOf(prompt));
  const times = await compare(
    {
      ours: perProcess([cli, "render", "bench.md"], { cwd, expect: /You are bench/ }),
      peer: perProcess(["-e", "0"]),
    },
    { rounds: 25 },
  );
  return [...rows, { name: "persona render", ...times, peerName: "node -e 0", atMost: 2.5 }];
}
