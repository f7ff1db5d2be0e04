import { cp, readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { type Plugin, transform } from "esbuild";
import { defineConfig } from "tsup";

const CHUNK_IMPORT = /\bimport\(("\.\/[\w-]+\.js")\)/g;

// Core gives gray-matter its own YAML engine, so the default one would only cost start-up time.
const withoutDefaultYaml: Plugin = {
  name: "without-default-yaml",
  setup(build) {
    build.onLoad({ filter: /gray-matter[\\/]lib[\\/]engines\.js$/ }, () => ({
      contents: "module.exports = {};",
    }));
  },
};

// The bundle has no `import.meta`. Its copy of the built-ins lies beside it, and a plain `require`
// keeps the TOML parser both bundled and unloaded until there is a config to read.
const bundledDiscovery: Plugin = {
  name: "bundled-discovery",
  setup(build) {
    build.onLoad({ filter: /discovery[\\/]dist[\\/]index\.js$/ }, async ({ path }) => ({
      contents:
        `import { pathToFileURL as urlOfChunk } from "node:url";${await readFile(path, "utf8")}`
          .replace('"../personas/", import.meta.url', '"personas/", urlOfChunk(__filename)')
          .replace("createRequire(import.meta.url)", "require"),
    }));
  },
};

// js-yaml spreads its own options for every document, which on Node 20 slows all that follows.
// esbuild's stand-ins for a spread are slow as well, so they become plain assignments.
const quickYaml: Plugin = {
  name: "quick-yaml",
  setup(build) {
    build.onLoad({ filter: /[\\/]js-yaml[\\/]dist[\\/].*\.m?js$/ }, async ({ path }) => {
      const supported = { "object-rest-spread": false };
      const { code } = await transform(await readFile(path, "utf8"), { supported });
      return { contents: code.replace(/__spread(?:Values|Props)\(/g, "Object.assign(") };
    });
  },
};

// esbuild splits by file, and an index reaches every file. Each importer gets an index of only
// the exports that it mentions, so that `persona list` does not compile the shell analysis.
const coreByModule: Plugin = {
  name: "core-by-module",
  setup(build) {
    const resolveDir = resolve("../../packages/core/src");
    build.onResolve({ filter: /^@personakit\/core$/ }, ({ importer }) => ({
      path: `${importer}?core`,
      pluginData: importer,
      namespace: "core",
    }));
    build.onLoad({ filter: /./, namespace: "core" }, async ({ pluginData: importer }) => {
      const words = new Set((await readFile(importer, "utf8")).match(/\w+/g));
      const index = await readFile(resolve(resolveDir, "index.ts"), "utf8");
      const { code } = await transform(index, { loader: "ts" });
      const contents = code.replace(/export \{([^}]*)\} from .*/g, (line, names: string) =>
        names.match(/\w+/g)?.some((name) => words.has(name)) ? line : "",
      );
      return { contents, resolveDir };
    });
  },
};

// Node starts CommonJS sooner than ES modules, but esbuild splits only the latter, so each chunk
// is converted afterwards. tsup's own conversion (sucrase) breaks minified classes.
export default defineConfig({
  entry: ["src/main.ts"],
  format: "esm",
  target: "node20.19",
  noExternal: [/./],
  splitting: true,
  minify: true,
  clean: true,
  esbuildPlugins: [withoutDefaultYaml, bundledDiscovery, quickYaml, coreByModule],
  plugins: [
    {
      name: "commonjs-chunks",
      // Any other `import()` stays, so that it can load a user's ES module.
      renderChunk: async (code) => {
        const source = code.replace(CHUNK_IMPORT, "Promise.resolve(require($1))");
        const output = await transform(source, {
          format: "cjs",
          tsconfigRaw: { compilerOptions: { alwaysStrict: true } },
          minify: true,
          logOverride: { "empty-import-meta": "error" },
        });
        return { code: output.code };
      },
    },
  ],
  onSuccess: async () => {
    await writeFile("dist/package.json", '{ "type": "commonjs" }\n');
    await cp("../../packages/discovery/personas", "dist/personas", { recursive: true });
  },
});
