import { cp, readFile, writeFile } from "node:fs/promises";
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
  esbuildPlugins: [withoutDefaultYaml, bundledDiscovery],
  esbuildOptions(options) {
    // js-yaml spreads objects in its inner loop, which is slow on Node 20.
    options.supported = { ...options.supported, "object-rest-spread": false };
  },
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
