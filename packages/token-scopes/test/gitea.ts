// A real Gitea on loopback, one for each test file.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { freePorts } from "../../core/test/free-ports.mjs";

export const PASSWORD = "a-test-password";
export let host = "";
let folder = "";
let server = null;

const options = () => ({ cwd: folder, env: { PATH: process.env.PATH, HOME: folder } });
const base = () => ["--work-path", folder, "--config", join(folder, "app.ini")];

const settings = (port) => `I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = ${join(folder, "gitea.db")}
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
`;

function gitea(...args) {
  try {
    execFileSync("gitea", [...base(), ...args], { ...options(), stdio: "pipe" });
  } catch (error) {
    if (error.code !== "ENOENT") throw error;
    throw new Error(
      "This test needs gitea on PATH. Run `micromamba create -y -p DIR -c conda-forge gitea` and add DIR/bin.",
    );
  }
}

/** Calls the API, by default with the owner's password. A body makes it a POST. */
export function call(path, body, authorization = `Basic ${btoa(`owner:${PASSWORD}`)}`) {
  return fetch(`${host}/api/v1/${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization, "content-type": "application/json" },
    body: JSON.stringify(body),
  });
}

export async function api(path, body) {
  const reply = await call(path, body);
  expect(reply.ok, `${path}: ${reply.status}`).toBe(true);
  return reply.json();
}

export const mint = async (scopes) =>
  (await api("users/owner/tokens", { name: crypto.randomUUID(), scopes })).sha1;

/** Starts it, with the private repository owner/app and its issue 1. */
export async function startGitea() {
  const [port] = await freePorts(1);
  host = `http://127.0.0.1:${port}`;
  folder = mkdtempSync(join(tmpdir(), "personakit-gitea-"));
  mkdirSync(join(folder, "data"));
  writeFileSync(join(folder, "app.ini"), settings(port));
  gitea("migrate");
  const user = `--username owner --password ${PASSWORD} --email owner@example.invalid`;
  gitea(...`admin user create ${user} --must-change-password=false`.split(" "));
  server = spawn("gitea", [...base(), "web"], { ...options(), stdio: "ignore" });
  await vi.waitFor(() => api("version"), { timeout: 45_000, interval: 200 });
  await api("user/repos", { name: "app", private: true, auto_init: true });
  await api("repos/owner/app/issues", { title: "First" });
}

export async function stopGitea() {
  if (server?.kill("SIGKILL")) await once(server, "exit");
  rmSync(folder, { recursive: true, force: true });
}
