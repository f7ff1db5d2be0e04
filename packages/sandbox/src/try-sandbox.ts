import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createPolicy, type DoctorContext, type Finding, parsePersona } from "@personakit/core";
import { realPath, splitPath } from "@personakit/core/internal";
import { planSandbox } from "./plan-sandbox.js";

const TIMEOUT_MS = 30_000;
const UNSURE =
  "Do not count on the sandbox here. Update bubblewrap, or try outside any container or other sandbox.";

/** Runs a command in the sandbox, in a temporary folder: one write and one loopback connection must work, and one of each must not. */
export async function trySandbox(place: Pick<DoctorContext, "root" | "env">): Promise<Finding> {
  const failed = (message: string, cure: string): Finding => ({
    subject: "sandbox",
    status: "failed",
    message,
    cure,
  });
  const folder = realPath(mkdtempSync(join(place.env.TMPDIR || tmpdir(), "personakit-")));
  const [open, closed] = [await listen(), await listen()];
  try {
    const root = join(folder, "project");
    mkdirSync(join(root, "open"), { recursive: true });
    for (const name of ["open/file", "closed"]) writeFileSync(join(root, name), "");
    const persona = parsePersona(`---
name: doctor
permissions: { allowed_tools: [Read, Bash, "Write(open/**)"] }
sandbox: { allowed_domains: ["localhost:${open.port}"] }
---`);
    // The trial has another root, and must not run the project's programs either.
    const env = { ...place.env, HOME: folder, PATH: splitPath(place).own.join(delimiter) };
    const policy = createPolicy(persona, { root });
    const plan = planSandbox({ policy, cwd: root, env, systemPrompt: () => "" });
    const lost = plan.limits.find(({ status }) => status === "lost");
    if (lost) return failed("It cannot start.", lost.reason);

    const sandbox = plan.open();
    const connections = [open, closed].map(({ port }) => `read < /dev/tcp/127.0.0.1/${port}`);
    const line = ["echo x > open/file", "echo x > closed", ...connections].join("; ");
    const { stderr } = await sandbox
      .run(line, { signal: AbortSignal.timeout(TIMEOUT_MS) })
      .finally(() => sandbox.close());
    const wrote = (name: string) => readFileSync(join(root, name), "utf8") !== "";
    const faults = [
      wrote("closed") && "A denied write went through.",
      closed.reached() && "A denied connection went through.",
      !wrote("open/file") && "An allowed write failed.",
      !open.reached() && "An allowed connection failed.",
    ].filter(Boolean);
    if (faults.length > 0) return failed([...faults, stderr.trim()].join(" ").trim(), UNSURE);
    const message = "It blocked a write and a connection, and let the allowed ones through.";
    return { subject: "sandbox", status: "ok", message };
  } catch (error) {
    return failed(`It did not run a command: ${(error as Error).message}`, UNSURE);
  } finally {
    for (const { server } of [open, closed]) server.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

async function listen() {
  let reached = false;
  const server = createServer((socket) => {
    reached = true;
    socket.on("error", () => {}).end("\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, port: (server.address() as AddressInfo).port, reached: () => reached };
}
