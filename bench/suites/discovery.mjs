import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { compare, perProcess } from "../measure.mjs";
import { cli, fixture, temporaryProject } from "../setup.mjs";

const TOOLS = ["Grep", "Glob", "Edit", "WebFetch", "WebSearch", "Agent"];

/** No two have the same rules, and their tools vary as a team's would. */
const personaText = (index) => `---
name: role-${index}
description: Looks after part ${index} of the project
model: sonnet
permissions:
  allowed_tools: [Read, ${TOOLS.filter((_, bit) => (index >> bit) & 1)
    .map((tool) => `${tool}, `)
    .join("")}"Write(part-${index}/**)", "Bash(git log*)"]
  deny: ["Read(**/.env*)"]
---

${`You look after part ${index}. Read the code before you change it.\n`.repeat(30)}`;

async function rowsFor(count) {
  const paths = Array.from({ length: count }, (_, at) => `.mew/personas/role-${at}/PERSONA.md`);
  const cwd = temporaryProject([".git/HEAD", ...paths]);
  for (const [index, path] of paths.entries()) writeFileSync(join(cwd, path), personaText(index));

  const options = { cwd, env: { HOME: join(cwd, "home") }, maxBuffer: 2 ** 26 };
  const run = (args, expect) => perProcess(args, { ...options, expect });
  const last = `role-${count - 1}`;
  const times = await compare(
    {
      node: run(["-e", "0"]),
      loop: run([fixture("gray-matter-loop.cjs")], new RegExp(last)),
      list: run([cli, "list"], new RegExp(last)),
      own: run([cli, "check", last, "Read(a.ts)"], /^allow/),
      builtIn: run([cli, "check", "navigator", "Read(a.ts)"], /^allow/),
    },
    { rounds: count > 1000 ? 5 : 11, warmUp: 1 },
  );
  const size = `${count.toLocaleString("en-US")} personas`;
  const few = count === 10;
  const node = { peer: times.node, peerName: "node -e 0", atMost: few ? 2.5 : undefined };
  const loop = { peer: times.loop, peerName: "read + gray-matter", atMost: 2 };
  return [
    { name: `persona list, ${size}`, ours: times.list, ...(few ? node : loop) },
    { name: `persona check NAME, ${size}`, ours: times.own, ...node },
    { name: `persona check BUILT-IN, ${size}`, ours: times.builtIn, ...node },
  ];
}

export default async function discovery() {
  const rows = [];
  for (const count of [10, 1000, 10_000]) rows.push(...(await rowsFor(count)));
  return rows;
}
