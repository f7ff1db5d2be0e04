import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type Persona, PersonaError, type SetupPlace } from "@personakit/core";
import { realPath, stateFolder } from "@personakit/core/internal";

/** A trusted hook, variable or server. Only digests are kept, since a value may be a secret. */
export interface TrustedItem {
  readonly label: string;
  readonly folder: string;
  readonly digest: string;
  readonly scripts: Readonly<Record<string, string>>;
}

/** What the user has answered for one checkout. */
interface TrustRecord {
  readonly items: readonly TrustedItem[];
  /** By name. A persona is kept, less its prompt and its variables' values, so that a narrower one can be told. */
  readonly personas: readonly { readonly key: string; readonly persona: Persona }[];
  /** The digest of a setup to which the user said no. */
  readonly declined?: string | undefined;
}

/** A project and the environment that says where the user's state is. */
export type StorePlace = Pick<SetupPlace, "root" | "env">;

const VERSION = 1;

/** A digest of a JSON value, in which the order of keys does not count. */
export function digestOf(value: unknown): string {
  const sorted = (_key: string, each: unknown): unknown =>
    typeof each === "object" && each !== null && !Array.isArray(each)
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each;
  return createHash("sha256").update(JSON.stringify(value, sorted)).digest("hex");
}

/** The answers that hold here: this checkout's own, then those of a linked worktree's main one. */
export function readTrust(place: StorePlace): TrustRecord {
  const records = filesOf(place).map(readRecord);
  return {
    items: records.flatMap(({ items }) => items),
    personas: records.flatMap(({ personas }) => personas),
    declined: records[0]?.declined,
  };
}

/** Changes this checkout's own record. */
export function updateTrust(
  place: StorePlace,
  change: (record: TrustRecord) => Partial<TrustRecord>,
): void {
  const [file] = filesOf(place);
  const record = readRecord(file);
  const text = JSON.stringify({ ...record, ...change(record), version: VERSION, root: place.root });
  changeStore(place, () => {
    const draft = `${file}.${randomUUID()}`;
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(draft, text, { mode: 0o600 });
    renameSync(draft, file);
  });
}

/** Forgets every answer that holds here, and says whether there was one. */
export function forgetTrust(place: StorePlace): boolean {
  const files = filesOf(place).filter((file) => existsSync(file));
  for (const file of files) changeStore(place, () => rmSync(file));
  return files.length > 0;
}

function changeStore({ env }: StorePlace, write: () => void): void {
  // The sandbox keeps programs from the store. This stops a command that runs without it.
  if (env.PERSONAKIT_RUN) {
    const message = "A persona's command cannot change what is trusted. Use your own terminal.";
    throw PersonaError.of("trust-store", message);
  }
  try {
    write();
  } catch (error) {
    const message = `The answer cannot be kept (${(error as NodeJS.ErrnoException).code}). Outside any persona's run, make ${stateFolder(env)} a folder that you can write, or set XDG_STATE_HOME to one.`;
    throw PersonaError.of("trust-store", message);
  }
}

/** A record that is missing or damaged trusts nothing. */
function readRecord(file: string): TrustRecord {
  try {
    const record = JSON.parse(readFileSync(file, "utf8"));
    const isSound =
      record.version === VERSION &&
      record.items.every((item: TrustedItem) => item.scripts) &&
      record.personas.every(({ persona }: { persona: Persona }) => persona.allow && persona.deny);
    if (isSound) return record;
  } catch {}
  return { items: [], personas: [] };
}

function filesOf({ root, env }: StorePlace): [own: string, ...main: string[]] {
  const fileOf = (checkout: string) =>
    join(stateFolder(env), "trust", `${digestOf(checkout)}.json`);
  const real = realPath(root);
  const main = mainCheckoutOf(real);
  return main ? [fileOf(real), fileOf(main)] : [fileOf(real)];
}

/** Any folder can point at a repository, so the repository must point back. */
function mainCheckoutOf(root: string): string | undefined {
  const follow = (file: string) =>
    realPath(resolve(dirname(file), readFileSync(file, "utf8").replace(/^gitdir: |\s+$/g, "")));
  try {
    const gitDir = follow(join(root, ".git"));
    const common = dirname(dirname(gitDir));
    const isLinked =
      basename(dirname(gitDir)) === "worktrees" &&
      basename(common) === ".git" &&
      follow(join(gitDir, "gitdir")) === join(root, ".git");
    return isLinked ? dirname(common) : undefined;
  } catch {
    return undefined;
  }
}
