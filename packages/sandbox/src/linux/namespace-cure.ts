import { existsSync, readFileSync } from "node:fs";

/** The text of a system file, if it is there. */
export type ReadSystemFile = (path: string) => string | undefined;

const readSystemFile: ReadSystemFile = (path) =>
  existsSync(path) ? readFileSync(path, "utf8").trim() : undefined;

/** What would let bubblewrap create user namespaces on this machine. */
export function namespaceCure(read: ReadSystemFile = readSystemFile): string {
  const is = (setting: string, value: string) =>
    read(`/proc/sys/${setting.replace(".", "/")}`) === value;
  const causes = [
    is("user.max_user_namespaces", "0") &&
      "turn them on with sysctl user.max_user_namespaces=15000",
    is("kernel.unprivileged_userns_clone", "0") &&
      "turn them on with sysctl kernel.unprivileged_userns_clone=1",
    is("kernel.apparmor_restrict_unprivileged_userns", "1") &&
      "give bwrap an AppArmor profile with the userns rule, or run sysctl kernel.apparmor_restrict_unprivileged_userns=0",
    ["/.dockerenv", "/run/.containerenv"].some((path) => read(path) !== undefined) &&
      "start this container with --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined",
  ].filter(Boolean);
  const how = causes.join("; and ") || "see AppArmor or the container's settings";
  return `Let it create user namespaces: ${how}`;
}
