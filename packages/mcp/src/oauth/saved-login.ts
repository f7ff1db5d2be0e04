import { createHash, randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type {
  AuthorizationServerMetadata,
  OAuthClientInformationMixed,
  OAuthTokens,
} from "@modelcontextprotocol/client";
import { loginFolder } from "@personakit/core/internal";
import type { ServerSource, ServerUrl } from "../gateway/types.js";
import { isFields } from "../protocol/json.js";
import { LoginError } from "./login-error.js";
import { REQUEST_MS } from "./secure-fetch.js";

/** One login. It holds its issuer's endpoints, so a server cannot direct the refresh token elsewhere. */
export interface Login {
  readonly issuer: string;
  readonly metadata?: AuthorizationServerMetadata | undefined;
  readonly resource?: string | undefined;
  /** Absent for a client that the server's entry names. */
  readonly client?: OAuthClientInformationMixed | undefined;
  /** What the next login asks for: the scopes of this one, and any that a call has lacked. */
  readonly scope?: string | undefined;
  /** Absent once a refresh was refused. */
  readonly tokens?: OAuthTokens | undefined;
  readonly renewAt?: number | undefined;
}

/** A lock is held for one request, so an older one was left by a process that died. */
const STALE_LOCK_MS = REQUEST_MS + 10_000;
const POLL_MS = 25;
const EARLY_MS = 30_000;

/** A login with these tokens, to be renewed a little before they expire. */
export function withTokens(login: Login, tokens: OAuthTokens): Login {
  const life = (tokens.expires_in ?? 0) * 1000;
  const renewAt = life > 0 ? Date.now() + life - Math.min(EARLY_MS, life / 10) : undefined;
  return { ...login, tokens, renewAt };
}

/** The private file of one server's login, which all of a user's gateways share. */
export class SavedLogin {
  readonly #path: string;

  constructor({ url, oauth }: ServerUrl) {
    // An entry that asks for fewer scopes must not get the token of one that asks for more.
    const key = [new URL(url).href, oauth?.clientId, oauth?.scopes?.toSorted()];
    const name = createHash("sha256").update(JSON.stringify(key)).digest("hex");
    this.#path = join(loginFolder(), `${name}.json`);
  }

  /** A file that is missing or damaged is no login. */
  read(): Login | undefined {
    try {
      const login: unknown = JSON.parse(fs.readFileSync(this.#path, "utf8"));
      return isFields(login) && login.issuer ? (login as unknown as Login) : undefined;
    } catch {
      return undefined;
    }
  }

  /** Replaces the login, or with `undefined` removes it, while no other process can. */
  async update(
    change: (login: Login | undefined) => Login | undefined | Promise<Login | undefined>,
  ): Promise<Login | undefined> {
    const lock = `${this.#path}.lock`;
    while (!this.#onDisk(() => this.#take(lock))) await sleep(POLL_MS);
    try {
      const before = this.read();
      const after = await change(before);
      if (!after || after !== before) this.#onDisk(() => this.#write(after));
      return after;
    } finally {
      fs.rmSync(lock, { force: true });
    }
  }

  /** Lock libraries handle signals for the whole process, which would cut a gateway's shutdown short. */
  #take(lock: string): boolean {
    fs.mkdirSync(dirname(lock), { recursive: true, mode: 0o700 });
    fs.chmodSync(dirname(lock), 0o700);
    try {
      fs.writeFileSync(lock, "", { flag: "wx", mode: 0o600 });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      const held = fs.statSync(lock, { throwIfNoEntry: false });
      if (held && Math.abs(Date.now() - held.mtimeMs) > STALE_LOCK_MS)
        fs.rmSync(lock, { force: true });
      return false;
    }
  }

  #write(login: Login | undefined): void {
    const draft = `${this.#path}.${randomUUID()}`;
    try {
      if (login) {
        fs.writeFileSync(draft, JSON.stringify(login), { mode: 0o600, flush: true });
        fs.renameSync(draft, this.#path);
      } else fs.rmSync(this.#path, { force: true });
    } finally {
      fs.rmSync(draft, { force: true });
    }
  }

  #onDisk<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw new LoginError(
        `The login cannot be kept (${(error as NodeJS.ErrnoException).code}). Outside any persona's run, make ${dirname(this.#path)} a folder that you can write.`,
      );
    }
  }
}

/** Gives a check of whether a server has got new tokens since this call. */
export function watchLogin(server: ServerSource): () => boolean {
  if (!("url" in server) || !URL.canParse(server.url)) return () => false;
  const saved = new SavedLogin(server);
  const token = () => saved.read()?.tokens?.access_token;
  const before = token();
  return () => token() !== before;
}
