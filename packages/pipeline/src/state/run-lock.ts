import { linkSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PersonaError } from "@personakit/core";

/**
 * Claims a run folder for this process, and returns the function that gives it up. A claim is a
 * numbered file, so of two processes that find the last owner dead, only one gets the next number.
 */
export function lockRun(dir: string): () => void {
  const last = lastClaim(dir);
  const alive = (who: string) =>
    PersonaError.of("run-alive", `The run in ${dir} is still going, in ${who}. Stop it or wait.`);
  const owner = ownerOfRun(dir, last);
  if (owner) throw alive(`process ${owner}`);
  const path = join(dir, `lock.${last + 1}`);
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, `${process.pid} ${startOf(process.pid)}`);
  try {
    linkSync(draft, path);
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "EEXIST" ? alive("another process") : error;
  } finally {
    rmSync(draft);
  }
  return () => writeFileSync(path, "");
}

/** The id of the live process that has claimed a run folder, if there is one. */
export function ownerOfRun(dir: string, claim = lastClaim(dir)): number | undefined {
  if (claim === 0) return undefined;
  const [pid, started = ""] = readFileSync(join(dir, `lock.${claim}`), "utf8").split(" ");
  return Number(pid) > 0 && startOf(Number(pid)) === started ? Number(pid) : undefined;
}

function lastClaim(dir: string): number {
  const numbers = readdirSync(dir).map((name) => Number(/^lock\.(\d+)$/.exec(name)?.[1] ?? 0));
  return Math.max(0, ...numbers);
}

/** Undefined when the process has ended. On Linux, its start time tells it from a reused id. */
function startOf(pid: number): string | undefined {
  try {
    process.kill(pid, 0);
    if (process.platform !== "linux") return "";
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return fields[0] === "Z" ? undefined : fields[19];
  } catch {
    return undefined;
  }
}
