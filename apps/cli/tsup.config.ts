import { cp, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build, type Plugin } from "esbuild";
import { defineConfig } from "tsup";
import { asScript, BUNDLE_URL } from "./build/as-script.js";
import { saveCodeCache } from "./build/code-cache.js";
import { deferImports } from "./build/defer-imports.js";
import { narrowIndexes, onlyCommand, RE2JS_FILE, separateRe2js } from "./build/lazy-modules.js";
import { unbundledMinimatch, writeNotices } from "./build/notices.js";
import { quickYaml, withoutDefaultYaml } from "./build/yaml.js";
import { QUICK_COMMANDS } from "./src/quick-commands.js";

const DISCOVERY = "../../packages/discovery";

const COMMON_JS = {
  bundle: true,
  platform: "node",
  format: "cjs",
  target: "node20.19",
  minify: true,
} as const;

async function bundle(...own: Plugin[]): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: ["src/main.ts"],
    ...COMMON_JS,
    write: false,
    external: ["@anthropic-ai/claude-*", "@anthropic-ai/sdk"],
    define: { "import.meta.url": BUNDLE_URL },
    logOverride: { "empty-import-meta": "error" },
    plugins: [
      ...own,
      narrowIndexes,
      deferImports,
      withoutDefaultYaml,
      quickYaml,
      unbundledMinimatch,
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
    await cp(`${DISCOVERY}/personas`, "dist/personas", { recursive: true });
    await cp(`${DISCOVERY}/dist/parsed-personas`, "dist/lib/parsed-personas", { recursive: true });
    await writeFile("dist/lib/cli.js", await bundle(writeNotices("dist/THIRD-PARTY-NOTICES.txt")));
    for (const name of QUICK_COMMANDS)
      await writeFile(`dist/lib/${name}.js`, await bundle(onlyCommand(name), separateRe2js));
    await build({
      ...COMMON_JS,
      stdin: { contents: 'export { RE2JS } from "re2js";', resolveDir: "../../packages/core" },
      outfile: `dist/${RE2JS_FILE}`,
    });
    saveCodeCache(resolve("dist/main.js"));
  },
});
