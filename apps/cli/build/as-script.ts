import { createHash } from "node:crypto";
import { init, parse } from "es-module-lexer";

/** What `import.meta.url` becomes in the bundle. */
export const BUNDLE_URL = "__bundle.url";

/**
 * Turns the CommonJS bundle into the function that src/launch.ts calls. Code from a V8 cache cannot
 * `import()`, so the launcher does that on its behalf.
 */
export async function asScript(bundle: string): Promise<string> {
  await init();
  let body = bundle.replace(/^#!.*/, "");
  for (const found of parse(body)[0].toReversed()) {
    if (found.type !== "dynamic") continue;
    body = `${body.slice(0, found.importStart)}__import${body.slice(found.dynamicStart)}`;
  }
  // esbuild leaves regular expressions unescaped, and one wide character doubles the text in memory.
  body = body.replace(
    /[^\0-\x7f]/g,
    (wide) => `\\u${wide.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const digest = createHash("sha256").update(body).digest("hex").slice(0, 12);
  return `/*${digest}*/(function (require, __filename, __import) {"use strict";
const __bundle = { get url() { return require("node:url").pathToFileURL(__filename).href; } };
${body}
})`;
}
