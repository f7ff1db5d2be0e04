import { spawnSync } from "node:child_process";

/** The system's program that starts another under a profile. */
export const SANDBOX_EXEC = "/usr/bin/sandbox-exec";

/** Why Seatbelt cannot hold commands here, with the cure, if it cannot. */
export function whyNoSeatbelt(program = SANDBOX_EXEC): string | undefined {
  const trial = ["-p", "(version 1)(allow default)", "/usr/bin/true"];
  const { status, error, stderr } = spawnSync(program, trial, {
    env: {},
    cwd: "/",
    encoding: "utf8",
    timeout: 20_000,
  });
  if (status === 0) return undefined;
  const said = error?.message ?? stderr.trim().split("\n", 1)[0];
  return `Seatbelt does not work here (${said}). It cannot start inside another sandbox, so start from a plain terminal`;
}
