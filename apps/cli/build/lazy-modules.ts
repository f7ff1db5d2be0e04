import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { type Plugin, transform } from "esbuild";

/**
 * An index reaches every file of its package, and importing it would evaluate them all. Each
 * importer gets an index of only the exports that it mentions.
 */
export const narrowIndexes: Plugin = {
  name: "narrow-indexes",
  setup(build) {
    build.onResolve({ filter: /^@personakit\// }, ({ path, importer: from }) => {
      // One index may pass on the exports of another, for the same importer.
      const [importer] = from.split("?");
      const [, name = "", ...subpath] = path.split("/");
      const resolveDir = resolve("../../packages", name, "src", ...subpath);
      return {
        path: `${importer}?${path}`,
        pluginData: { importer, resolveDir },
        namespace: "index",
      };
    });
    build.onLoad({ filter: /./, namespace: "index" }, async ({ pluginData }) => {
      const { importer, resolveDir } = pluginData;
      const words = new Set((await readFile(importer, "utf8")).match(/\w+/g));
      const index = await readFile(resolve(resolveDir, "index.ts"), "utf8");
      const { code } = await transform(index, { loader: "ts" });
      const contents = code.replace(/export \{([^}]*)\} from .*/g, (line, names: string) => {
        const kept = names
          .split(",")
          .filter((each) => each.match(/\w+/g)?.some((name) => words.has(name)));
        return kept.length > 0 ? line.replace(names, kept.join()) : "";
      });
      return { contents, resolveDir };
    });
  },
};

/** Where the quick bundles find re2js, from the launcher. */
export const RE2JS_FILE = "./lib/re2js.js";

/** Few personas have a `pattern`, and even unused text costs a quick command time and memory. */
export const separateRe2js: Plugin = {
  name: "separate-re2js",
  setup(build) {
    build.onResolve({ filter: /^re2js$/, namespace: "deferred" }, () => ({
      path: RE2JS_FILE,
      external: true,
    }));
  },
};

/**
 * Leaves out every other command, and the packages that load on demand to run an adapter. The
 * launcher runs such a bundle only for arguments that need neither.
 */
export const onlyCommand = (name: string): Plugin => ({
  name: "only-command",
  setup(build) {
    build.onResolve({ filter: /^(?:\.\.?\/commands\/|@personakit\/[^/]+$)/ }, ({ path, kind }) =>
      kind === "dynamic-import" && !path.endsWith(`/commands/${name}.js`)
        ? { external: true }
        : undefined,
    );
  },
});
