import { readFile } from "node:fs/promises";
import { type Plugin, transform } from "esbuild";

/** Changes one file of a dependency. The build fails if an upgrade has moved that file. */
function patch(name: string, filter: RegExp, change: (code: string) => Promise<string>): Plugin {
  return {
    name,
    setup(build) {
      let found = false;
      build.onLoad({ filter }, async ({ path }) => {
        found = true;
        return { contents: await change(await readFile(path, "utf8")) };
      });
      const text = `No bundled file matches ${filter}. Update or remove ${name} in build/yaml.ts.`;
      build.onEnd(() => ({ errors: found ? [] : [{ text }] }));
    },
  };
}

/**
 * js-yaml spreads its own options for every document, which on Node 20 slows all that follows.
 * esbuild's stand-ins for a spread are slow as well, so they become plain assignments.
 */
export const quickYaml = patch(
  "quickYaml",
  /[\\/]js-yaml[\\/]dist[\\/].*\.m?js$/,
  async (source) => {
    const { code } = await transform(source, { supported: { "object-rest-spread": false } });
    const assigned = code.replace(/__spread(?:Values|Props)\(/g, "Object.assign(");
    if (assigned === code) throw new Error("js-yaml has no spread left. Remove quickYaml.");
    return assigned;
  },
);

/** Core gives gray-matter its own YAML engine, so the default one would only cost start-up time. */
export const withoutDefaultYaml = patch(
  "withoutDefaultYaml",
  /gray-matter[\\/]lib[\\/]engines\.js$/,
  async () => "module.exports = {};",
);
