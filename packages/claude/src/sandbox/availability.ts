import { spawnSync } from "node:child_process";
import type { Launch } from "@personakit/core";

const INSTALL = "Install bubblewrap and socat (on Debian: apt-get install bubblewrap socat)";

/** The namespaces and mounts that Claude Code asks bubblewrap for. */
const TRIAL = "--ro-bind / / --unshare-user --unshare-net --unshare-pid --proc /proc --dev /dev";

/** Why Claude Code's sandbox cannot start here, and the cure. Undefined when it can. */
export function whyUnavailable(env: Launch["env"]): string | undefined {
  if (process.platform === "darwin") return undefined;
  if (process.platform !== "linux")
    return `${process.platform} has none. Use Linux, WSL 2 or macOS`;

  // Run from `/`, so that a relative folder on PATH cannot lead into the project.
  const run = (program: string, args: string[]) =>
    spawnSync(program, args, { env, cwd: "/", encoding: "utf8", timeout: 20_000 });
  const bwrap = run("bwrap", [...TRIAL.split(" "), "/bin/sh", "-c", ":"]);
  const missing = Object.entries({ bwrap, socat: run("socat", ["-V"]) })
    .filter(([, { error }]) => (error as NodeJS.ErrnoException | undefined)?.code === "ENOENT")
    .map(([program]) => program);
  if (missing.length > 0) return `PATH has no ${missing.join(" and no ")}. ${INSTALL}`;
  if (bwrap.status === 0) return undefined;
  const said = bwrap.error?.message ?? bwrap.stderr.trim().split("\n", 1)[0];
  return `bubblewrap does not work here (${said}). Let it create user namespaces, in AppArmor or in the container's settings`;
}
