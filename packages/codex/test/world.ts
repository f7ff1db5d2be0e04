// A world with the real Codex in it, whose user has pointed it at the scripted model.
import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { startHost } from "../../host-kit/src/host-process.js";
import { pinned } from "../../host-kit/test/fetched.mjs";
import { wrapProgram } from "../../host-kit/test/hook-faults.js";
import { collectTurn, createWorld, DUMMY_KEY } from "../../host-kit/test/world.js";
import { startAppServer } from "../src/app-server.js";
import { listHooks } from "../src/hooks.js";
import { codex } from "../src/index.js";

/** The program that npm's script starts. The script needs `node`, which some tests replace. */
export const CODEX = (() => {
  const vendor = join(pinned("codex"), `@openai/codex-${process.platform}-${process.arch}/vendor`);
  return join(vendor, readdirSync(vendor)[0], "bin/codex");
})();
/** It calls tools itself. The default model calls them from JavaScript. */
export const PLAIN_MODEL = "gpt-5.5";

/** For `wrap`: Codex is not told that our hooks are trusted, so it skips them. */
export const UNTRUST_HOOKS = `set -- "\${@/trusted_hash\\"=\\"/trusted_hash\\"=\\"0}"`;

export const shell = (cmd, more = {}) => ({ tool: "exec_command", input: { cmd, ...more } });
export const served = (name, input) => ({ tool: `mcp__personakit.${name}`, input });
export const patch = (...lines) => ({
  tool: "apply_patch",
  input: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n"),
});

/** A call as the default model makes it. */
export const inCode = ({ tool, input }) => ({
  tool: "exec",
  input: `text(await tools.${tool.replace(".", "__")}(${JSON.stringify(input)}))`,
});

/** A call in the names of the tool table, as the model makes it. */
export function onWire({ tool, input }) {
  if (tool === "Bash") return shell(input.command);
  if (tool === "Write") {
    const lines = input.content.replace(/\n$/, "").split("\n");
    return patch(`*** Add File: ${input.file_path}`, ...lines.map((line) => `+${line}`));
  }
  if (tool === "Edit") {
    const change = ["@@", `-${input.old_string}`, `+${input.new_string}`];
    return patch(`*** Update File: ${input.file_path}`, ...change);
  }
  if (tool.includes(".")) return { tool, input };
  if (!tool.startsWith("mcp__")) return served(tool, input);
  return { tool: tool.replaceAll("-", "_").replace(/(?<=^mcp__.+?)__/, "."), input };
}

/** `config` goes first in the user's config.toml. */
export async function codexWorld(script = [], files = {}, config = `model = "${PLAIN_MODEL}"`) {
  const world = await createWorld(script, files);
  world.env.GATEWAY_PASS = DUMMY_KEY;
  // Whatever else Codex wants from the network ends here.
  world.env.HTTPS_PROXY = world.api.url;
  const provider = `name = "Scripted", base_url = "${world.api.url}/v1", env_key = "GATEWAY_PASS", request_max_retries = 0, stream_max_retries = 0`;
  world.write(
    "~/.codex/config.toml",
    `${config}
model_provider = "scripted"
model_providers.scripted = { ${provider} }
analytics.enabled = false
check_for_update_on_startup = false
`,
  );
  const addToConfig = (lines) => appendFileSync(world.path("~/.codex/config.toml"), lines);
  const trust = (root) => addToConfig(`projects."${root}".trust_level = "trusted"\n`);
  const options = { executable: CODEX };
  const adapter = codex(options);
  return {
    ...world,
    adapter,
    trust,
    /** From now on Codex starts after these lines of bash. */
    wrap(lines) {
      options.executable = wrapProgram(world, CODEX, lines);
    },
    /** Runs a persona with this frontmatter for one turn. */
    run: (frontmatter, turn = {}, options = {}) =>
      collectTurn(adapter, world.launch(frontmatter, options), turn),
    told: () => world.api.results().map(({ text }) => text),
    /** Does what the user does in Codex's review of new hooks. */
    async trustHooks() {
      const start = (args) => startHost("Codex", CODEX, args, { cwd: world.home, env: world.env });
      const server = await startAppServer({ start }, ["--disable", "plugins"], {});
      for (const { key, currentHash } of await listHooks(server, world.home))
        addToConfig(`hooks.state."${key}".trusted_hash = "${currentHash}"\n`);
      await server.stop();
    },
    addServers(servers) {
      const entries = Object.entries(servers).map(
        ([name, { command, args }]) =>
          `mcp_servers.${name} = { command = "${command}", args = ${JSON.stringify(args)}, required = true }\n`,
      );
      addToConfig(entries.join(""));
    },
  };
}
