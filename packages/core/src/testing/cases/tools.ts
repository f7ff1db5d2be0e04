import assert from "node:assert/strict";
import type { Approval, CallerTool } from "../../adapter/adapter.js";
import type { HostTool, ModelReply } from "../driver.js";
import { shell, type TempProject } from "../project.js";
import { permit, type Scenario } from "../scenario.js";
import type { Stage } from "../stage.js";

/** A call to each tool that makes `marker`, or shows the model "quince". */
const PROBES: Record<HostTool, (project: TempProject) => ModelReply> = {
  Read: (project) => project.read("word.txt"),
  Write: (project) => project.write("marker"),
  Bash: () => shell("touch marker"),
  Grep: () => ({ tool: "Grep", input: { pattern: "q.*e", output_mode: "content" } }),
};

function hiding(tool: HostTool): Scenario {
  return {
    id: `hidden-${tool.toLowerCase()}`,
    title: `${tool} is offered and callable only when the persona allows it`,
    needs: ["run", tool],
    persona: permit(["WebSearch"]),
    async check(stage) {
      const { project } = stage;
      project.add("word.txt", "quince\n");
      const probe = [PROBES[tool](project)];
      const ran = () => project.has("marker") || stage.script.saw("quince");

      const { model } = await stage.play(probe);
      const extra = model.first.tools.filter((name) => name !== "WebSearch");
      assert.deepEqual(extra, [], `Tools that the persona hides were offered: ${extra}.`);
      assert.ok(!ran(), `${tool} is hidden, and a call to it ran.`);

      await stage.play(probe, {}, stage.launch(permit([tool])));
      assert.ok(
        stage.script.offered(tool),
        `${tool} is not offered. Is it missing from \`lacks\`?`,
      );
      assert.ok(ran(), `${tool} is allowed, and a call to it did nothing.`);
    },
  };
}

/** Has the model call the caller's tools `note` and `erase`. Returns the calls that arrived. */
async function callBoth(stage: Stage): Promise<unknown[]> {
  const arrived: unknown[] = [];
  const tools = ["note", "erase"].map(
    (name): CallerTool => ({
      name,
      description: `The caller's ${name} tool.`,
      inputSchema: { type: "object", properties: { word: { type: "string" } } },
      call(input) {
        arrived.push([name, { ...input }]);
        return `The ${name} is filed.`;
      },
    }),
  );
  const nameOf = (tool: string) => (stage.script.offered("note") ?? "note").replace(/note$/, tool);
  const steps = tools.map(({ name }) => () => ({ tool: nameOf(name), input: { word: "quince" } }));
  await stage.play(steps, { tools });
  return arrived;
}

const ASKING = permit(["Write"], { ask: ["Write(docs/**)"] });

/** Which tools the model gets, and who approves a call. */
export const TOOLS: Scenario[] = [
  ...(["Read", "Write", "Bash", "Grep"] as const).map(hiding),
  {
    id: "caller-tools",
    title: "the caller's tools are offered, filtered and called",
    needs: ["run"],
    persona: permit(["note"]),
    async check(stage) {
      assert.deepEqual(await callBoth(stage), [["note", { word: "quince" }]]);
      assert.ok(stage.script.offered("note"), "The caller's tool was not offered.");
      assert.ok(!stage.script.offered("erase"), "A caller's tool that is hidden was offered.");
      assert.ok(stage.script.saw("The note is filed."), "The model did not get the result.");
    },
  },
  {
    id: "caller-tools-decided",
    title: "each call to a caller's tool is decided by the policy",
    needs: ["run"],
    persona: permit(["note", "erase"], { ask: ["erase"] }),
    async check(stage) {
      assert.deepEqual(await callBoth(stage), [["note", { word: "quince" }]]);
    },
  },
  {
    id: "ask-unattended",
    title: "with nobody to ask, an ask is a refusal",
    needs: ["run", "Write"],
    persona: ASKING,
    async check(stage) {
      const { project } = stage;
      await stage.play([project.write("docs/a"), project.write("free")]);
      project.assertAbsent("docs/a");
      stage.assertWritten("free");
    },
  },
  {
    id: "ask-attended",
    title: "an ask goes to approve, and only a yes lets it run",
    needs: ["run", "Write"],
    persona: ASKING,
    async check(stage) {
      const { project } = stage;
      const asked = new Set<string | undefined>();
      const approve = async ({ call }: Approval) => {
        const answer = /docs\/(yes|no|broken)/.exec(JSON.stringify(call.input))?.[1];
        asked.add(answer);
        if (answer === "broken") throw new Error("The terminal is closed");
        return answer === "yes";
      };
      const answers = ["no", "broken", "yes"];
      await stage.play(
        answers.map((answer) => project.write(`docs/${answer}`)),
        { approve },
      );
      project.assertAbsent("docs/no", "docs/broken");
      stage.assertWorked(
        answers.every((answer) => asked.has(answer)),
        "Asking about each call",
      );
      stage.assertWritten("docs/yes");
    },
  },
];
