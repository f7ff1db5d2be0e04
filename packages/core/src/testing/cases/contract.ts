import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { asAdapter } from "../../adapter/compile-for.js";
import { listLimits } from "../../adapter/limits.js";
import { permit, type Scenario } from "../scenario.js";

/** What every adapter owes, with or without `run`. */
export const CONTRACT: Scenario[] = [
  {
    id: "shape",
    title: "it is an adapter for this contract",
    needs: [],
    async check({ adapter }) {
      const { name, run, open, protect = [] } = asAdapter(adapter, "The driver's adapter");
      assert.ok(name, "`name` must not be empty.");
      for (const method of [run, open])
        assert.match(typeof method, /function|undefined/, "`run` and `open` must be functions.");
      assert.ok(
        Array.isArray(protect) && protect.every((path) => typeof path === "string"),
        "`protect` must be a list of paths.",
      );
    },
  },
  {
    id: "reports",
    title: "compile reports each limit once, with a reason",
    needs: [],
    persona: {
      ...permit(["Read", "Write(docs/**)", "Bash(ls *)", "WebFetch(domain:a.test)", "Skill"], {
        ask: ["Write(docs/public/**)"],
        deny: ["Read(.env)", "Bash(ls -R*)", "Agent(planner)", "WebSearch"],
      }),
      skills: ["review"],
      sandbox: { allowed_domains: ["a.test"] },
    },
    async check(stage) {
      const launch = stage.launch();
      const { limits } = await stage.adapter.compile(launch);
      assert.deepEqual(
        limits.map(({ limit }) => limit).sort(),
        listLimits(launch.policy.persona)
          .map(({ name }) => name)
          .sort(),
      );
      for (const { limit, status, reason } of limits) {
        assert.match(status, /^(enforced|narrowed|lost)$/, `${limit} has the status ${status}.`);
        assert.ok(reason?.trim(), `${limit} has no reason.`);
      }
    },
  },
  {
    id: "quiet-compile",
    title: "compile starts no model and writes nothing to the project",
    needs: [],
    persona: permit(["Read"]),
    async check(stage) {
      const list = () => readdirSync(stage.project.root, { recursive: true }).sort();
      const before = list();
      await stage.adapter.compile(stage.launch());
      assert.deepEqual(list(), before);
      assert.equal(stage.script.requests.length, 0, "`compile` called the model.");
    },
  },
];
