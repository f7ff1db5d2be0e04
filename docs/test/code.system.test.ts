import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { project, WRITER } from "../../apps/cli/test/cli.js";
import { blocksIn, repository } from "./pages.js";

const PRELUDE = readFileSync(new URL("prelude.ts", import.meta.url), "utf8");
/** These need a model or bubblewrap, so here they are only type-checked. */
const NEEDS_MORE = /claudeCode\(|query\(|planSandbox\(/;

const examples = blocksIn("ts");

/** A user's project, with the packages and the hosts' SDKs installed. */
function userProject(files) {
  const { root } = project({ "package.json": '{ "type": "module" }', ...files });
  const links = [
    ...readdirSync(join(repository, "packages")).map((name) => [`@personakit/${name}`, name]),
    ["@anthropic-ai", "claude/node_modules/@anthropic-ai"],
    ["ai", "frameworks/node_modules/ai"],
    ["zod", "frameworks/node_modules/zod"],
    ["@modelcontextprotocol", "mcp/node_modules/@modelcontextprotocol"],
  ];
  for (const [name, target] of links) {
    const link = join(root, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(repository, "packages", target), link);
  }
  return root;
}

test("the TypeScript examples type-check against the source", () => {
  const exported = [...PRELUDE.matchAll(/^export (?:const (\w+)|\{ (.+) \})/gm)];
  const globals = exported
    .flatMap(([, one, several]) => one ?? several.split(", "))
    .map((name) => `declare const ${name}: typeof import("./prelude.js").${name};`);
  const files = {
    "prelude.ts": PRELUDE,
    "globals.d.ts": globals.join("\n"),
    ...Object.fromEntries(examples.map(({ place, code }) => [`${place}.ts`, code])),
  };
  const root = userProject(files);
  const { config } = ts.readConfigFile(join(repository, "tsconfig.json"), ts.sys.readFile);
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, repository);
  const own = Object.keys(files).map((file) => join(root, file));
  const ambient = fileNames.filter((file) => file.endsWith(".d.ts"));
  const program = ts.createProgram([...own, ...ambient], options);
  const errors = own
    .map((file) => program.getSourceFile(file))
    .flatMap((file) => [
      ...program.getSyntacticDiagnostics(file),
      ...program.getSemanticDiagnostics(file),
    ]);
  expect(ts.formatDiagnostics(errors, ts.createCompilerHost(options))).toBe("");
}, 180_000);

const toJavaScript = (code) => ts.transpile(code, { target: "ES2022", module: "ES2022" });

test.each(examples.filter(({ code }) => !NEEDS_MORE.test(code)))("$place runs", ({ code }) => {
  const root = userProject({
    "reviewer.md": WRITER,
    ".claude/settings.json": "{}",
    "transcripts/session.jsonl": "",
    "wave.yaml":
      "personas:\n  navigator: { prompt: Explore., tools: [Read], sandbox: { allowed_domains: [] } }\n",
    "servers.json": '{ "mcpServers": { "memory": { "command": "mcp-server-memory" } } }',
    "prelude.js": toJavaScript(PRELUDE),
    "globals.js": 'Object.assign(globalThis, await import("./prelude.js"));',
  });
  // Any free port will do, and an example may leave a connection open.
  const script = `${toJavaScript(code.replace(/port: \d+/, "port: 0"))}\nprocess.exit(0);`;
  writeFileSync(join(root, "example.js"), script);
  const servers = join(repository, "packages/mcp/node_modules/.bin");
  const args = ["--import", "./globals.js", "example.js"];
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd: root,
    env: { PATH: servers + delimiter + process.env.PATH, HOME: join(root, "home") },
    input: "",
    encoding: "utf8",
    timeout: 50_000,
  });
  expect(status, stderr).toBe(0);
});
