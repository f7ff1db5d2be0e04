import assert from "node:assert/strict";
import type { CallerTool, Launch } from "../../adapter/adapter.js";
import type { Approval } from "../../adapter/settle.js";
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

type Call = [name: string, input: Record<string, string>];

/** Has the model make these calls to tools of the caller's. Returns the calls that arrived. */
async function callTools(stage: Stage, calls: Call[], launch?: Launch): Promise<Call[]> {
  const arrived: Call[] = [];
  const tools = [...new Map(calls)].map(
    ([name, example]): CallerTool => ({
      name,
      description: `The caller's ${name} tool.`,
      inputSchema: {
        type: "object",
        properties: Object.fromEntries(
          Object.keys(example).map((key) => [key, { type: "string" }]),
        ),
      },
      call(input) {
        arrived.push([name, { ...input } as Call[1]]);
        return `The ${name} is filed.`;
      },
    }),
  );
  // A host may put a prefix before a caller's tool. The first is always offered.
  const first = tools[0]?.name ?? "";
  const prefix = () => stage.script.offered(first)?.slice(0, -first.length) ?? "";
  const steps = calls.map(([name, input]) => () => ({ tool: prefix() + name, input }));
  await stage.play(steps, { tools }, launch);
  return arrived;
}

const callBoth = (stage: Stage): Promise<Call[]> =>
  callTools(stage, [
    ["note", { word: "quince" }],
    ["erase", { word: "quince" }],
  ]);

const notesOf = (...words: string[]): Call[] => words.map((word) => ["note", { word }]);

const patchOf = (path: string) => ({
  patch: `*** Begin Patch\n*** Add File: ${path}\n+a\n*** End Patch`,
});

/** For each tool, an input that a deny covers and one that none does. */
const FOREIGN: Record<string, Call[1][]> = {
  deploy: [{ command: "git log -p" }, { command: "git status" }],
  exec_command: [{ cmd: "git log -p" }, { cmd: "git status" }],
  run_shell_command: [{ command: "git log -p" }, { command: "git status" }],
  apply_patch: [patchOf("locked/a"), patchOf("docs/a")],
};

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
    id: "foreign-names",
    title: "denies hold for other hosts' tool names, for patches and for any tool's command",
    needs: ["run"],
    persona: permit(["deploy", "apply_patch", "Bash(git log*)", "Bash(git status*)"], {
      deny: ["Bash(git log -p*)", "Write(locked/**)"],
    }),
    async check(stage) {
      const calls = Object.entries(FOREIGN).flatMap(([name, inputs]) =>
        inputs.map((input): Call => [name, input]),
      );
      const allowed = calls.filter((_, at) => at % 2 === 1);
      assert.deepEqual(await callTools(stage, calls), allowed);
    },
  },
  {
    id: "when",
    title: "a call runs only with arguments that an allow's `when` covers, and no deny's",
    needs: ["run"],
    persona: permit([{ rule: "note", when: { word: { pattern: "q.*" } } }], {
      deny: [{ rule: "note", when: { word: "quill" } }],
    }),
    async check(stage) {
      const arrived = await callTools(stage, notesOf("pear", "quill", "quince"));
      assert.deepEqual(arrived, notesOf("quince"));
    },
  },
  {
    id: "max-calls",
    title: "an allow grants `max_calls` calls, over all the turns of a launch",
    needs: ["run"],
    persona: permit([{ rule: "note", max_calls: 2 }]),
    async check(stage) {
      const launch = stage.launch();
      const first = await callTools(stage, notesOf("one"), launch);
      const second = await callTools(stage, notesOf("two", "three"), launch);
      assert.deepEqual([...first, ...second], notesOf("one", "two"));
    },
  },
  {
    id: "except",
    title: "a rule leaves out its exceptions, and no more",
    needs: ["run", "Write"],
    persona: permit([{ rule: "Write", except: ["docs/**"] }], {
      deny: [{ rule: "Write(locked/**)", except: ["locked/open"] }],
    }),
    async check(stage) {
      const { project } = stage;
      await stage.play(["docs/a", "locked/a", "locked/open"].map((path) => project.write(path)));
      project.assertAbsent("docs/a", "locked/a");
      stage.assertWritten("locked/open");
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
