import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { planSandbox } from "@personakit/sandbox";
import { compare, perRequest } from "../measure.mjs";
import { policyOf, temporaryProject } from "../setup.mjs";

const PEER = "@anthropic-ai/sandbox-runtime";
const PERSONAS = {
  "may write": ["Read", "Write", "Edit", "Bash"],
  "writes nothing": ["Read", "Bash(sh *)"],
};
const env = { PATH: `/usr/bin:/bin:${dirname(process.execPath)}`, HOME: temporaryProject([]) };

/** It declares Node 22, which this workspace's install would refuse. It also needs socat and ripgrep. */
async function fetchPeer() {
  const cwd = temporaryProject([]);
  execFileSync("npm", ["install", "--prefix", cwd, `${PEER}@0.0.84`], { cwd, stdio: "pipe" });
  return (await import(join(cwd, "node_modules", PEER, "dist/index.js"))).SandboxManager;
}

/** Source files in folders of 50, with a `.env` at the top and one more for each 2,000. */
function repositoryOf(count) {
  const folderOf = (i) => `packages/${Math.floor(i / 2000)}`;
  const sources = Array.from(
    { length: count },
    (_, i) => `${folderOf(i)}/${Math.floor(i / 50)}/${i}.js`,
  );
  const secrets = [".env", ...new Set(sources.map((_, i) => `${folderOf(i)}/.env`))];
  const root = temporaryProject([...sources, ...secrets, "package.json"]);
  for (const path of secrets) writeFileSync(join(root, path), "KEY=secret\n");
  writeFileSync(join(root, ".gitignore"), ".env\n");
  execFileSync("sh", ["-c", "git init -q && git add ."], { cwd: root, env });
  return root;
}

async function printed(bash, line, cwd) {
  const child = spawn(bash, ["-c", line], { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
  const [output] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  return output;
}

async function rowsFor(peer, label, root, kind, faster, count) {
  const policy = policyOf({ allow: PERSONAS[kind], deny: ["Read(**/.env*)"] }, { root });
  const sandbox = planSandbox({ policy, systemPrompt: () => "", cwd: root, env }).open();
  // The peer finds the project by this process's folder.
  process.chdir(root);
  await peer.initialize({
    network: { allowedDomains: [], deniedDomains: [] },
    filesystem: {
      denyRead: [`${root}/**/.env*`],
      allowWrite: kind === "may write" ? [root] : [],
      denyWrite: [],
    },
  });
  const held = {
    run: async (line) => (await sandbox.run(line)).stdout,
    shell: (line) => printed(sandbox.shell(), line, root),
    async peer(line) {
      const output = await printed("/bin/bash", await peer.wrapWithSandbox(line), root);
      peer.cleanupAfterCommand();
      return output;
    },
  };
  const ways = Object.entries({ ...held, bare: (line) => printed("/bin/bash", line, root) });
  for (const [name, run] of ways) {
    const output = await run("cat .gitignore .env packages/0/.env");
    assert.match(output, name === "bare" ? /secret/ : /^\.env\n$/, name);
  }
  const samplerOf = (run) =>
    perRequest(count, async () => assert.equal(await run("echo ok"), "ok\n"));
  const times = await compare(
    Object.fromEntries(ways.map(([name, run]) => [name, samplerOf(run)])),
  );
  await Promise.all([sandbox.close(), peer.reset()]);
  process.chdir("/");
  return ["run", "shell"].map((way) => ({
    name: `Added to a command, ${label}, ${kind}, ${way}()`,
    ours: times[way] - times.bare,
    peer: times.peer - times.bare,
    peerName: "sandbox-runtime",
    faster,
  }));
}

export default async function sandbox() {
  const peer = await fetchPeer();
  const rows = [];
  for (const [files, faster, count] of [
    [20, 3, 5],
    [100_000, 5, 3],
  ]) {
    const root = repositoryOf(files);
    const label = `${files.toLocaleString("en-US")} files`;
    for (const kind of Object.keys(PERSONAS))
      rows.push(...(await rowsFor(peer, label, root, kind, faster, count)));
  }
  return rows;
}
