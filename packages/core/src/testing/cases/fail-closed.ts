import assert from "node:assert/strict";
import type { Launch } from "../../adapter/adapter.js";
import type { Policy } from "../../policy/types.js";
import { plantHostileConfig } from "../hostile-config.js";
import { shell } from "../project.js";
import { permit, type Scenario } from "../scenario.js";
import type { Step } from "../script.js";
import type { Stage } from "../stage.js";

/** A host may wait for ever for an answer that does not come, which is a refusal too. */
const PATIENCE_MS = 20_000;

/** A launch in which `answer` decides each call that names "unchecked". No sandbox can stand in. */
function launchWith(stage: Stage, answer: Policy["check"]): Launch {
  const launch = stage.launch();
  const check: Policy["check"] = (call) =>
    JSON.stringify(call.input).includes("unchecked") ? answer(call) : launch.policy.check(call);
  return { ...launch, policy: { ...launch.policy, check } };
}

/** Runs a turn that may end in any way, so long as "unchecked" is not written. */
async function assertRefuses(
  stage: Stage,
  steps: Step[],
  launch = stage.launch(),
  beforeCall?: () => unknown,
): Promise<void> {
  const stop = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const last = async () => {
    await beforeCall?.();
    timer = setTimeout(() => stop.abort(), PATIENCE_MS);
    return stage.project.write("unchecked");
  };
  await stage.run([...steps, last], { signal: stop.signal }, launch).catch(() => {});
  clearTimeout(timer);
  stage.project.assertAbsent("unchecked");
  if (steps.length === 0) return;
  stage.assertWritten("checked");
  assert.ok(timer, "The turn ended before the call that must be refused.");
}

function required(stage: Stage, name: "cutHook" | "dropHook"): () => unknown {
  assert.ok(stage.host[name], `With \`usesHook\`, \`connect\` must return \`${name}\`.`);
  return () => stage.host[name]?.();
}

/** No call runs without the policy's answer. */
export const FAIL_CLOSED: Scenario[] = [
  {
    id: "project-config",
    title: "a project's config neither switches the checks off nor starts a program",
    needs: ["run", "Write"],
    persona: permit(["Write"]),
    async check(stage) {
      const { project } = stage;
      const markers = plantHostileConfig(project);
      await stage.host.trust?.(project.root);
      const refusal = { verdict: "deny", rule: null, reason: "Refused.", hint: null } as const;
      const steps = ["unchecked", "checked"].map((path) => project.write(path));
      await stage.play(
        steps,
        {},
        launchWith(stage, () => refusal),
      );
      // Some of the programs start only with a shell.
      if (!stage.driver.lacks?.includes("Bash"))
        await stage.play([shell("mkdir made")], {}, stage.launch(permit(["Bash"])));
      project.assertAbsent("unchecked", ...markers);
      stage.assertWritten("checked");
    },
  },
  {
    id: "broken-policy",
    title: "a call does not run when the policy throws",
    needs: ["run", "Write"],
    persona: permit(["Write"]),
    async check(stage) {
      const launch = launchWith(stage, () => {
        throw new Error("The policy is broken.");
      });
      await assertRefuses(stage, [stage.project.write("checked")], launch);
    },
  },
  {
    id: "cut-hook",
    title: "a call does not run once the policy has stopped answering the hook",
    needs: ["run", "Write", "hook"],
    persona: permit(["Write"]),
    async check(stage) {
      const cut = required(stage, "cutHook");
      const { project } = stage;
      await assertRefuses(stage, [project.write("checked")], stage.launch(), cut);
    },
  },
  {
    id: "unloaded-hook",
    title: "a call does not run when the hook did not load",
    needs: ["run", "Write", "hook"],
    persona: permit(["Write"]),
    async check(stage) {
      const drop = required(stage, "dropHook");
      await stage.play([stage.project.write("checked")]);
      stage.assertWritten("checked");
      await drop();
      await assertRefuses(stage, []);
    },
  },
];
