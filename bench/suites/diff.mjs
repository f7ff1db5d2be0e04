import assert from "node:assert/strict";
import { diffAccess, parsePersona } from "@personakit/core";
import { compare } from "../measure.mjs";
import { noLookup } from "../setup.mjs";

// Each shape gives its nth rule, and a stricter one to take its place. No rule stays as it is, so
// each needs a proof.
const SHAPES = {
  Name: [
    (n) => ["allow", `mcp__app${n}`, `mcp__app${n}__get_issue`],
    (n) => ["allow", `mcp__app${n}__list_*`, `mcp__app${n}__list_user*`],
    (n) => ["deny", `mcp__github__delete_${n}_branch`, `mcp__github__delete_${n}_*`],
    (n) => ["deny", `mcp__db__drop_${n}`, `mcp__*__drop_${n}`],
  ],
  Path: [
    (n) => ["allow", `Read(service${n}/**)`, `Read(service${n}/src/**)`],
    (n) => ["allow", `Write(apps/*/feature${n}/**)`, `Write(apps/web/feature${n}/*.{ts,tsx})`],
    (n) => ["deny", `Read(deploy/*.key${n})`, `Read(**/*.key${n})`],
    (n) => ["deny", `Write(src/generated${n}/**)`, `Write(**/generated${n}/**)`],
  ],
  Command: [
    (n) => ["allow", `Bash(npm run task${n} *)`, `Bash(npm run task${n} --silent *)`],
    (n) => ["allow", `Bash(tool${n}:*)`, `Bash(tool${n} status*)`],
    (n) => ["deny", `Bash(git push remote${n} --force*)`, `Bash(git push remote${n} *)`],
  ],
  Domain: [
    (n) => ["allow", `WebFetch(domain:*.site${n}.example)`, `WebFetch(domain:a.site${n}.example)`],
    (n) => ["deny", `WebFetch(domain:cdn.ads${n}.example)`, `WebFetch(domain:ads${n}.example)`],
  ],
};

function sampler(shapes, count) {
  const cases = Array.from({ length: count }, (_, n) => shapes[n % shapes.length](10_000 + n));
  const [wide, narrow] = [1, 2].map((side) => {
    const rules = (effect) => cases.filter(([each]) => each === effect).map((each) => each[side]);
    const permissions = JSON.stringify({ allowed_tools: rules("allow"), deny: rules("deny") });
    return parsePersona(`---\nname: bench\npermissions: ${permissions}\n---\n`);
  });
  const diff = (from, to) => diffAccess(from, to, { root: "/project", fs: noLookup });
  assert.equal(diff(narrow, wide).widens, true);
  return () => {
    const start = performance.now();
    assert.equal(diff(wide, narrow).widens, false);
    return performance.now() - start;
  };
}

const SIZES = [10, 100, 1000, 10_000];
const rules = (count) => `${count.toLocaleString("en-US")} rules`;

export default async function diff() {
  const rows = [];
  for (const [kind, shapes] of Object.entries({ ...SHAPES, Mixed: Object.values(SHAPES).flat() })) {
    const samplers = Object.fromEntries(SIZES.map((count) => [count, sampler(shapes, count)]));
    const times = await compare(samplers, { rounds: 5, warmUp: 1 });
    for (const count of SIZES.slice(1)) {
      const [ours, peer] = [times[count], times[count / 10]];
      // Linear is 10×, and quadratic 100×.
      const row = { ours, peer, peerName: rules(count / 10), atMost: 20 };
      rows.push({ name: `${kind} diff, ${rules(count)}`, ...row });
    }
  }
  return rows;
}
