import { listLimits } from "@personakit/core";
import { expect, test } from "vitest";
import { makeProject } from "../../core/test/project.js";
import { repositoryFiles } from "../../core/test/repository.js";
import { launchPersona } from "./launch-persona.js";

const persona = (keys, body = "Prompt.") => `---\n${keys}\n---\n${body}`;
const MODULE =
  'export default () => ({ contract: 1, name: "plugin", compile: () => ({ limits: [] }) });';
const cwd = makeProject({
  files: {
    ...repositoryFiles(),
    ".mew/personas/reader/PERSONA.md": persona(
      "name: reader\ntemplate: true\nmodel: acme/m1\ntools: Read",
      "{{ model_id }} on {{ provider_id }}: {{ tools | join }}",
    ),
    "other.md": persona("adapter: ./adapter.mjs"),
    "adapter.mjs": MODULE,
    "by-exports/package.json": '{ "name": "a", "exports": { "import": "./a.mjs" } }',
    "by-exports/a.mjs": MODULE,
    "by-main/package.json": '{ "main": "a.mjs" }',
    "by-main/a.mjs": MODULE,
    "node_modules/an-adapter/package.json":
      '{ "type": "module", "exports": { "import": "./main.js" } }',
    "node_modules/an-adapter/main.js": MODULE,
  },
});

const host = {
  contract: 1,
  name: "host",
  protect: ["host.json"],
  compile: ({ policy }) => ({
    limits: listLimits(policy.persona).map(({ name }) => ({
      limit: name,
      status: "enforced",
      reason: "",
    })),
  }),
  async *run(launch) {
    yield {
      type: "done",
      status: "completed",
      reply: launch.systemPrompt({ tools: ["Read", "Bash"] }),
    };
  },
};
const options = { cwd, env: { HOME: makeProject() }, adapters: [host] };

test("one call finds, renders and runs a persona", async () => {
  const events = [];
  for await (const event of (await launchPersona("reader", options)).run("Hello"))
    events.push(event);
  expect(events).toMatchObject([{ reply: "m1 on acme: Read" }]);
});

test("with no name it is the default persona, and the adapter's settings are protected", async () => {
  expect((await launchPersona(undefined, options)).launch.policy.persona.name).toBe("builder");
  const { policy } = (await launchPersona("implementer", options)).launch;
  expect(policy.checkPath("host.json", "write").verdict).toBe("deny");
});

test.each(["./adapter.mjs", "adapter.mjs", "an-adapter", "./by-exports", "./by-main/"])(
  "the user can load the adapter %s",
  async (adapter) => {
    expect((await launchPersona("none", { ...options, adapter })).adapter.name).toBe("plugin");
  },
);

test("a persona file cannot load a module, and the user can override its choice", async () => {
  await expect(launchPersona("./other.md", options)).rejects.toThrow("known ones are: host");
  expect((await launchPersona("./other.md", { ...options, adapter: "host" })).adapter).toBe(host);
});

test("an adapter that would lose a limit launches nothing", async () => {
  await expect(
    launchPersona("reader", { ...options, adapter: "an-adapter" }),
  ).rejects.toMatchObject({ code: "lost-limit" });
});
