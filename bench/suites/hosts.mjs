import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { startVitest } from "vitest/node";
import { compare, perProcess } from "../measure.mjs";
import { inputOf, PEER_HOOK, REFUSED_LINE } from "../peer-hook.mjs";
import { temporaryProject } from "../setup.mjs";

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The host's name, and the target as a share of the peer's hook: more where a hook is a process. */
const HOSTS = {
  codex: ["Codex", 0.5],
  opencode: ["OpenCode", 0.1],
  gemini: ["Gemini CLI", 0.5],
  copilot: ["Copilot", 0.1],
};

async function timeHosts() {
  const BENCH_RESULT = join(temporaryProject(["result"]), "result");
  const vitest = await startVitest("test", [], {
    root: inRepository(""),
    config: false,
    watch: false,
    reporters: ["dot"],
    include: ["bench/fixtures/host-calls.mjs"],
    env: { BENCH_RESULT },
  });
  await vitest.close();
  const lines = readFileSync(BENCH_RESULT, "utf8").split("\n").filter(Boolean);
  assert.equal(lines.length, Object.keys(HOSTS).length, "A host failed.");
  return lines.map((line) => JSON.parse(line));
}

export default async function hosts() {
  const cwd = temporaryProject([".git/HEAD"]);
  const env = { PATH: process.env.PATH, HOME: temporaryProject([]) };
  const input = inputOf(REFUSED_LINE, cwd);
  const { peer } = await compare({
    peer: perProcess(PEER_HOOK, { cwd, env, input, expect: /"deny"/ }),
  });
  return (await timeHosts()).flatMap(({ name, ours, alone }) => {
    const [title, atMost] = HOSTS[name];
    return [
      { name: `${title}, a whole tool call`, ours, peer: alone, peerName: `${title} alone` },
      {
        name: `${title}, added to a call`,
        ours: ours - alone,
        peer,
        peerName: "cc-safety-net's hook",
        atMost,
      },
    ];
  });
}
