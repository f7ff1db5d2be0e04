import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { configDefaults, defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));
const system = "**/*.system.test.ts";
const corpus = "**/*.corpus.test.ts";
const installs = "scripts/installs/*.test.mjs";

export default defineConfig({
  resolve: {
    alias: [
      {
        find: /^@personakit\/([\w-]+)(\/testing|\/internal|\/engine|\/flow)?$/,
        replacement: `${packages}/$1/src$2/index.ts`,
      },
    ],
  },
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Many tests wait for other processes, so two cores have room for three.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    // Loading the source anew for each file would take a third of the time.
    isolate: false,
    setupFiles: "vitest.setup.ts",
    projects: [
      {
        extends: true,
        test: { name: "unit", exclude: [...configDefaults.exclude, system, corpus, installs] },
      },
      // These drive real terminals, hosts and kills. In CI a second try is reported, and is no failure.
      { extends: true, test: { name: "system", include: [system], retry: process.env.CI ? 2 : 0 } },
      { extends: true, test: { name: "corpus", include: [corpus], testTimeout: 240_000 } },
      {
        extends: true,
        test: {
          name: "installs",
          include: [installs],
          globalSetup: "scripts/installs/pack.mjs",
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
