import assert from "node:assert/strict";
import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { filesIn } from "../lines.mjs";
import { compare, perInput, perProcess } from "../measure.mjs";
import { policyOf, temporaryProject } from "../setup.mjs";

const RULES = {
  allow: ["Bash"],
  deny: ["Read(**/.env*)", "Read(**/*.pem)", "Write(**/*.lock)", "Write(.github/**)"],
};

export default async function folder() {
  const rows = [];
  for (const perFolder of [100, 10]) {
    const root = temporaryProject([".git/HEAD", ".env", ...filesIn("lib", 100_000, perFolder)]);
    // A folder that has only just changed is never remembered.
    await sleep(2200);
    const decide = (policy, command) => policy.check({ tool: "Bash", input: { command } }).verdict;
    const open = () => {
      const policy = policyOf(RULES, { root });
      // This compiles the rules, and looks through no folder.
      assert.equal(decide(policy, "cat .env"), "deny");
      return policy;
    };
    const time = (policy) => {
      const start = performance.now();
      assert.equal(decide(policy, "grep -r x lib"), "allow");
      return performance.now() - start;
    };
    const kept = open();
    const folders = readdirSync(join(root, "lib"), { recursive: true })
      .filter((path) => !path.endsWith(".ts"))
      .map((path) => join(root, "lib", path));
    const lookUp = perInput(folders, (path) => lstatSync(path), 0);
    const { first, again, floor, find } = await compare(
      {
        first: () => time(open()),
        again: () => time(kept),
        floor: () => lookUp() * folders.length,
        // It prints nothing, so that no pipe slows it.
        find: perProcess(["lib", "-name", ".env*"], { program: "find", cwd: root, expect: /^$/ }),
      },
      { rounds: 9, warmUp: 2 },
    );
    const name = `Folder of 100,000 files, ${perFolder} in each`;
    const peer = { peer: find, peerName: "find" };
    rows.push(
      { name, ours: first, ...peer, atMost: 1.5 },
      { name: `${name}, again`, ours: again, ...peer, atMost: 0.15 },
      { name: "Floor of that: one lstat for each folder", ours: floor, ...peer },
    );
  }
  return rows;
}
