import { fileURLToPath } from "node:url";
import { configDefaults, defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));
const system = "**/*.system.test.ts";

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@personakit\/([\w-]+)(\/testing)?$/, replacement: `${packages}/$1/src$2/index.ts` },
    ],
  },
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      { extends: true, test: { name: "unit", exclude: [...configDefaults.exclude, system] } },
      { extends: true, test: { name: "system", include: [system] } },
    ],
  },
});
