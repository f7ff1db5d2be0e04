import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin } from "esbuild";

const CORE = fileURLToPath(new URL("../../../packages/core/src", import.meta.url));

const DEFERRED_PACKAGES = [
  "node:child_process",
  "node:crypto",
  "minimatch",
  "re2js",
  "smol-toml",
  "json5",
];

/** All that this file imports is deferred, since a line needs few of the program tables. */
const PROGRAM_INDEX = resolve(CORE, "shell/programs/index.ts");

/**
 * The ways into the shell analysis, which only a shell call needs, and into the file formats, which
 * a built-in persona does not. A test checks these paths.
 */
export const DEFERRED_FILES = [
  PROGRAM_INDEX,
  resolve(CORE, "shell/analysis/analyze-line.ts"),
  resolve(CORE, "policy/shell/line-judge.ts"),
  resolve(CORE, "policy/shell/advice/advise.ts"),
  resolve(CORE, "policy/shell/unknown-read.ts"),
  resolve(CORE, "shell/programs/ignore-files.ts"),
  resolve(CORE, "formats/load-persona.ts"),
  resolve(CORE, "formats/choose-format.ts"),
  ...["codex", "copilot", "gemini", "opencode"].map((host) =>
    resolve(CORE, `formats/hosts/${host}.ts`),
  ),
];

/**
 * Evaluates the modules above only when one of their named exports is first read, as `import defer`
 * will. They must have no side effect that others count on.
 */
export const deferImports: Plugin = {
  name: "defer-imports",
  setup(build) {
    build.onResolve({ filter: /./ }, ({ path, importer, namespace, resolveDir }) => {
      const file = resolve(resolveDir, path.replace(/\.js$/, ".ts"));
      const listed =
        DEFERRED_PACKAGES.includes(path) ||
        DEFERRED_FILES.includes(file) ||
        importer === PROGRAM_INDEX;
      if (!listed || namespace === "deferred") return undefined;
      const pluginData = { path, resolveDir };
      return { path: `${resolveDir}?${path}`, pluginData, namespace: "deferred" };
    });
    // esbuild's import of CommonJS copies own properties and keeps the prototype.
    build.onLoad({ filter: /./, namespace: "deferred" }, ({ pluginData }) => ({
      contents: `module.exports = Object.create(new Proxy({}, {
        get: (_, name) => name === "__esModule" ? undefined : require(${JSON.stringify(pluginData.path)})[name],
      }));`,
      resolveDir: pluginData.resolveDir,
    }));
  },
};
