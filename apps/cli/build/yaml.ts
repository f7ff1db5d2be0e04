import { readFile } from "node:fs/promises";
import { type Plugin, transform } from "esbuild";

// js-yaml spreads its own options for every document, which on Node 20 slows all that follows.
// esbuild's stand-ins for a spread are slow as well, so they become plain assignments.
export const quickYaml: Plugin = {
  name: "quick-yaml",
  setup(build) {
    build.onLoad({ filter: /[\\/]js-yaml[\\/]dist[\\/].*\.m?js$/ }, async ({ path }) => {
      const supported = { "object-rest-spread": false };
      const { code } = await transform(await readFile(path, "utf8"), { supported });
      return { contents: code.replace(/__spread(?:Values|Props)\(/g, "Object.assign(") };
    });
  },
};

// Core gives gray-matter its own YAML engine, so the default one would only cost start-up time.
export const withoutDefaultYaml: Plugin = {
  name: "without-default-yaml",
  setup(build) {
    build.onLoad({ filter: /gray-matter[\\/]lib[\\/]engines\.js$/ }, () => ({
      contents: "module.exports = {};",
    }));
  },
};
