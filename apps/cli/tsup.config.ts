import { writeFile } from "node:fs/promises";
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
  esbuildPlugins: [withoutDefaultYaml],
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
  onSuccess: () => writeFile("dist/package.json", '{ "type": "commonjs" }\n'),
});
