import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Plugin } from "esbuild";
import license, { type Dependency } from "rollup-plugin-license";

/** All that the library needs of Rollup is a list of modules, and a call to each of these. */
interface Hooks {
  renderChunk(code: string, chunk: { modules: object }): unknown;
  generateBundle(): void;
}

function noticeOf({ name, version, license, licenseText, noticeText }: Dependency): string {
  if (!licenseText) throw new Error(`${name} is in the bundle, and has no licence text to ship.`);
  const parts = [`${name} ${version} (${license})`, licenseText, noticeText];
  return parts.flatMap((part) => part?.trim() ?? []).join("\n\n");
}

/** Its default entry has its dependencies built in, where their licences cannot be seen. */
export const unbundledMinimatch: Plugin = {
  name: "unbundled-minimatch",
  setup(build) {
    build.onResolve({ filter: /^minimatch$/ }, ({ kind, resolveDir }) =>
      build.resolve("minimatch/raw", { kind, resolveDir }),
    );
  },
};

/** Writes the licence of each third-party package that has code in the bundle to `file`. */
export const writeNotices = (file: string): Plugin => ({
  name: "write-notices",
  setup(build) {
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile }) => {
      const modules = Object.values(metafile?.outputs ?? {})
        .flatMap(({ inputs }) => Object.entries(inputs))
        .filter(([path]) => path.includes("node_modules/"))
        .map(([path, { bytesInOutput }]) => [resolve(path), { renderedLength: bytesInOutput }]);
      const output = (dependencies: Dependency[]) => {
        const notices = [
          "The persona command includes these packages.",
          ...dependencies.map(noticeOf).sort(),
        ];
        writeFileSync(file, `${notices.join(`\n\n${"-".repeat(72)}\n\n`)}\n`);
      };
      const thirdParty = { multipleVersions: true, output };
      const hooks = license({ thirdParty }) as unknown as Hooks;
      hooks.renderChunk("", { modules: Object.fromEntries(modules) });
      hooks.generateBundle();
    });
  },
});
