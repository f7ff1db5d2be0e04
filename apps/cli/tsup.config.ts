import { writeFile } from "node:fs/promises";
import { defineConfig } from "tsup";

// The bundle is CommonJS because Node starts it sooner: no ES module loader, and no asynchronous
// read for each chunk. The price is that every `import()` in it becomes a `require()`.
export default defineConfig({
  entry: ["src/main.ts"],
  format: "cjs",
  outExtension: () => ({ js: ".js" }),
  target: "node20.19",
  noExternal: [/./],
  splitting: true,
  minify: true,
  clean: true,
  onSuccess: () => writeFile("dist/package.json", '{ "type": "commonjs" }\n'),
});
