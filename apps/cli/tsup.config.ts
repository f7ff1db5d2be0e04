import { cp, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build } from "esbuild";
import { defineConfig } from "tsup";
import { asScript, BUNDLE_URL } from "./build/as-script.js";
import { saveCodeCache } from "./build/code-cache.js";
import { deferImports, narrowIndexes } from "./build/lazy-modules.js";
import { writeNotices } from "./build/notices.js";
import { parseBuiltIns, withParsedBuiltIns } from "./build/parse-built-ins.js";
import { quickYaml, withoutDefaultYaml } from "./build/yaml.js";

const PERSONAS = "../../packages/discovery/personas";

/** Costly to evaluate, and unused by most runs of the code that imports them. */
const DEFERRED =
  /^(?:node:child_process|node:crypto|smol-toml)$|\/(?:analyze-line|line-judge|shell\/programs\/index)\.js$|^\.\/(?:archives|awk|files|filters|find|git\/index|network|queries|search|sed|toolchains|wrappers)\.js$/;

async function bundle(): Promise<string> {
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
      writeNotices("dist/THIRD-PARTY-NOTICES.txt"),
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
    await writeFile("dist/lib/cli.js", await bundle());
    saveCodeCache(resolve("dist/main.js"));
  },
});
