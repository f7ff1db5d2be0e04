import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PersonaError } from "../diagnostics.js";
import { stateFolder } from "./state-folder.js";

/** A session that has counted nothing for this long is forgotten. */
const KEPT_MS = 90 * 24 * 60 * 60 * 1000;

const digestOf = (text: string): string =>
  createHash("sha256").update(text).digest("hex").slice(0, 32);

/**
 * A tally that the processes of one session share. Each call is a numbered file, which only one
 * process can create. Nothing is touched until a rule with `max_calls` holds for a call.
 */
export class FileTally {
  readonly #persona: string;
  readonly #session: string | undefined;
  readonly #state: string;
  /** By key, the files that this process has made. */
  readonly #taken = new Map<string, string[]>();

  constructor(
    persona: string,
    session: string | undefined,
    env: Parameters<typeof stateFolder>[0],
  ) {
    this.#persona = persona;
    this.#session = session;
    this.#state = stateFolder(env);
  }

  count(key: string): number {
    try {
      return this.#filesOf(key).size;
    } catch {
      // Either nothing is counted yet, or `take` will say what is wrong.
      return 0;
    }
  }

  /** @throws PersonaError when the call cannot be counted. */
  take(key: string, limit: number): boolean {
    if (!this.#session) {
      const message =
        "This call counts towards max_calls, and the hook's event names no session to count it in. Send the host's session id with it, or use persona run.";
      throw PersonaError.of("uncounted-call", message);
    }
    try {
      return this.#createFile(key, limit);
    } catch (error) {
      const message = `This call counts towards max_calls, and the count cannot be kept (${(error as NodeJS.ErrnoException).code}). Make ${this.#state} a folder that you can write, or set XDG_STATE_HOME to one.`;
      throw PersonaError.of("uncounted-call", message);
    }
  }

  giveBack(key: string): void {
    const file = this.#taken.get(key)?.pop();
    if (file) rmSync(file, { force: true });
  }

  get #folder(): string {
    return join(this.#state, "calls", digestOf(JSON.stringify([this.#session, this.#persona])));
  }

  #filesOf(key: string): Set<string> {
    const prefix = digestOf(key);
    return new Set(readdirSync(this.#folder).filter((name) => name.startsWith(prefix)));
  }

  #createFile(key: string, limit: number): boolean {
    const [folder, prefix] = [this.#folder, digestOf(key)];
    if (mkdirSync(folder, { recursive: true, mode: 0o700 })) removeOld(dirname(folder));
    const present = this.#filesOf(key);
    for (let number = 0; number < limit; number++) {
      const name = `${prefix}-${number}`;
      if (present.has(name)) continue;
      try {
        writeFileSync(join(folder, name), "", { flag: "wx", mode: 0o600 });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === "EEXIST") continue;
        throw error;
      }
      this.#taken.set(key, [...(this.#taken.get(key) ?? []), join(folder, name)]);
      return true;
    }
    return false;
  }
}

function removeOld(sessions: string): void {
  for (const name of readdirSync(sessions)) {
    const path = join(sessions, name);
    try {
      if (statSync(path).mtimeMs < Date.now() - KEPT_MS) rmSync(path, { recursive: true });
    } catch {
      // Another process is removing it too.
    }
  }
}
