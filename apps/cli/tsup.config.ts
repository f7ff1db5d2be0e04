import { cp, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build, type Plugin } from "esbuild";
import { defineConfig } from "tsup";
import { asScript, BUNDLE_URL } from "./build/as-script.js";
import { saveCodeCache } from "./build/code-cache.js";
import { deferImports, narrowIndexes, onlyCommand } from "./build/lazy-modules.js";
import { unbundledMinimatch, writeNotices } from "./build/notices.js";
import { parseBuiltIns, withParsedBuiltIns } from "./build/parse-built-ins.js";
import { quickYaml, withoutDefaultYaml } from "./build/yaml.js";
import { QUICK_COMMANDS } from "./src/quick-commands.js";

const PERSONAS = "../../packages/discovery/personas";

/** Costly to evaluate, and unused by most runs of the code that imports them. */
const DEFERRED =
  /^(?:node:child_process|node:crypto|smol-toml)$|\/(?:analyze-line|line-judge|shell\/programs\/index)\.js$|^\.\/(?:archives|awk|files|filters|find|git\/index|network|queries|search|sed|toolchains|wrappers)\.js$/;

async function bundle(own: Plugin): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: ["src/main.ts"],
    bundle: true,
    platform: "node",
    format: "cjs",
    target: "node20.19",
    minify: true,
    write: false,
    external: ["@anthropic-ai/*"],
    define: { "import.meta.url": BUNDLE_URL },
    logOverride: { "empty-import-meta": "error" },
    plugins: [
      narrowIndexes,
      deferImports(DEFERRED),
      withParsedBuiltIns,
      withoutDefaultYaml,
      quickYaml,
      unbundledMinimatch,
      own,
    ],
  });
  return asScript(outputFiles.map(({ text }) => text).join(""));
}

// Node starts CommonJS sooner than ES modules. build/README.md explains the rest.
export default defineConfig({
  entry: { main: "src/launch.ts" },
  format: "cjs",
  outExtension: () => ({ js: ".js" }),
  target: "node20.19",
  clean: true,
  onSuccess: async () => {
    await writeFile("dist/package.json", '{ "type": "commonjs" }\n');
    await cp(PERSONAS, "dist/personas", { recursive: true });
    await parseBuiltIns(PERSONAS, "dist/lib/built-ins");
    await writeFile("dist/lib/cli.js", await bundle(writeNotices("dist/THIRD-PARTY-NOTICES.txt")));
    for (const name of QUICK_COMMANDS)
      await writeFile(`dist/lib/${name}.js`, await bundle(onlyCommand(name)));
    saveCodeCache(resolve("dist/main.js"));
  },
});
