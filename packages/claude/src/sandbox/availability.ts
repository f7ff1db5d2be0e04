import { spawnSync } from "node:child_process";
import type { Launch } from "@personakit/core";
import { findProgram } from "@personakit/core/internal";

const INSTALL = "Install bubblewrap and socat (on Debian: apt-get install bubblewrap socat)";

/** The namespaces and mounts that Claude Code asks bubblewrap for. */
const TRIAL = "--ro-bind / / --unshare-user --unshare-net --unshare-pid --proc /proc --dev /dev";

/** Why Claude Code's sandbox cannot start here, and the cure. Undefined when it can. */
export function whyUnavailable({ env, policy: { root } }: Launch): string | undefined {
  if (process.platform === "darwin") return undefined;
  if (process.platform !== "linux")
    return `${process.platform} has none. Use Linux, WSL 2 or macOS`;

  const program = findProgram("bwrap", { root, env });
  const socat = findProgram("socat", { root, env });
  if (!program || !socat) {
    const missing = [!program && "bwrap", !socat && "socat"].filter(Boolean);
    return `PATH has no ${missing.join(" and no ")}. ${INSTALL}`;
  }
  const args = [...TRIAL.split(" "), "/bin/sh", "-c", ":"];
  const bwrap = spawnSync(program, args, { env, cwd: "/", encoding: "utf8", timeout: 20_000 });
  if (bwrap.status === 0) return undefined;
  const said = bwrap.error?.message ?? bwrap.stderr.trim().split("\n", 1)[0];
  return `bubblewrap does not work here (${said}). Let it create user namespaces, in AppArmor or in the container's settings`;
}
