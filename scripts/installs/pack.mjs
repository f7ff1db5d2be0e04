// Packs every package once, into a folder outside the checkout that the install checks work in.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PACKAGES, ROOT, readManifest, run } from "./tools.mjs";

export default async function pack({ provide }) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "personakit-installs-")));
  const filters = PACKAGES.flatMap(({ name }) => ["--filter", name]);
  // `npm pack` would leave the `workspace:` ranges in.
  const pnpm = ["--yes", readManifest(ROOT).packageManager];
  await run("npx", [...pnpm, ...filters, "pack", "--pack-destination", scratch]);
  provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true });
}
