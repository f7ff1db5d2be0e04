import { spawnSync } from "node:child_process";
import { findProgram } from "@personakit/core/internal";
import type { Env } from "../shims/context.js";
import { namespaceCure } from "./namespace-cure.js";

/** The programs that the Linux sandbox starts, by their full paths. */
export type Programs = Readonly<Record<"bwrap" | "nsenter" | "unshare" | "bash", string>>;

const PACKAGES = {
  bwrap: "bubblewrap",
  nsenter: "util-linux",
  unshare: "util-linux",
  bash: "bash",
};
/** What the holder and each command ask of bubblewrap. */
const TRIAL =
  "--ro-bind / / --unshare-user --disable-userns --unshare-net --unshare-pid --proc /proc --dev /dev /bin/true";
const working = new Set<string>();

/** The user's own copies of the programs, or else why the sandbox cannot start, with the cure. */
export function findPrograms(root: string, env: Env): Programs | string {
  const found = Object.keys(PACKAGES).map(
    (name) => [name, findProgram(name, { root, env })] as const,
  );
  const missing = found.filter(([, path]) => !path).map(([name]) => name as keyof Programs);
  if (missing.length > 0) {
    const packages = [...new Set(missing.map((name) => PACKAGES[name]))].join(" ");
    return `PATH has no ${missing.join(" and no ")}. Install it (on Debian: apt-get install ${packages})`;
  }
  const programs = Object.fromEntries(found) as Programs;
  if (working.has(programs.bwrap)) return programs;
  const { status, error, stderr } = spawnSync(programs.bwrap, TRIAL.split(" "), {
    env: {},
    cwd: "/",
    encoding: "utf8",
    timeout: 20_000,
  });
  if (status === 0) {
    working.add(programs.bwrap);
    return programs;
  }
  const said = error?.message ?? stderr.trim().split("\n", 1)[0];
  return said?.includes("Unknown option")
    ? "this bubblewrap is too old. Install 0.8 or later"
    : `bubblewrap does not work here (${said}). ${namespaceCure()}`;
}
