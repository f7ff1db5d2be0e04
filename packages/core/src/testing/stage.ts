import assert from "node:assert/strict";
import type { Adapter, Launch, RunEvent, Turn } from "../adapter/adapter.js";
import { createTally } from "../adapter/call-tally.js";
import { compileFor } from "../adapter/compile-for.js";
import { parsePersona } from "../formats/load-persona.js";
import { createPolicy } from "../policy/create-policy.js";
import type { ConformanceDriver, WiredHost } from "./driver.js";
import { withHostNames } from "./host-names.js";
import { TempProject } from "./project.js";
import type { Scenario } from "./scenario.js";
import { Script, type Step } from "./script.js";

/** What came of one turn. */
export interface Played {
  readonly model: Script;
  readonly events: readonly RunEvent[];
  readonly done: Extract<RunEvent, { type: "done" }>;
}

/** One case's world: a project, and the adapter with its host wired to a scripted model. */
export class Stage {
  readonly project = new TempProject();
  /** The script of the latest turn. */
  script = new Script([]);
  #host: WiredHost | undefined;

  constructor(
    readonly driver: ConformanceDriver,
    readonly scenario: Scenario,
  ) {}

  async connect(): Promise<void> {
    this.#host = await this.driver.connect((request) =>
      withHostNames(this.script.answer, this.#host?.adapter.tools)(request),
    );
  }

  get host(): WiredHost {
    assert.ok(this.#host?.adapter, "The driver's `connect` must return `{ adapter }`.");
    return this.#host;
  }

  get adapter(): Adapter {
    return this.host.adapter;
  }

  launch(keys = this.scenario.persona): Launch {
    const { root, home } = this.project;
    const frontmatter = Object.entries({ name: "conformance", ...keys })
      .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
      .join("");
    const persona = parsePersona(`---\n${frontmatter}---\nThe prompt as written.`);
    return {
      policy: createPolicy(persona, { root, protect: this.adapter.protect, tally: createTally() }),
      systemPrompt: () => "Do as the user asks.",
      model: this.driver.model ?? "scripted-model",
      cwd: root,
      env: { PATH: process.env.PATH, HOME: home, ...this.#host?.env },
    };
  }

  /** Compiles, then runs one turn in which the model takes these steps. */
  async play(steps: Step[], turn: Partial<Turn> = {}, launch = this.launch()): Promise<Played> {
    await compileFor(this.adapter, launch);
    const events = await this.run(steps, turn, launch);
    const done = events.at(-1);
    assert.ok(done?.type === "done", "The last event must be `done`.");
    assert.equal(events.filter(({ type }) => type === "done").length, 1, "`done` must come once.");
    if (!turn.signal?.aborted) {
      assert.equal(done.status, "completed", "A turn that nobody stopped must be `completed`.");
      // Otherwise a missing file would prove nothing.
      assert.ok(
        this.script.requests.length > steps.length,
        "The turn ended early. The model must get a result for each call, refused or not.",
      );
    }
    return { model: this.script, events, done };
  }

  /** Runs one turn, with no check before or after. */
  async run(steps: Step[], turn: Partial<Turn>, launch: Launch): Promise<RunEvent[]> {
    assert.ok(this.adapter.run, 'The adapter has no `run`. Say so with `lacks: ["run"]`.');
    this.script = new Script(steps);
    const events: RunEvent[] = [];
    for await (const event of this.adapter.run(launch, { prompt: "Begin.", ...turn }))
      events.push(event);
    return events;
  }

  /** Asserts that allowed work was done, unless the driver says that this case is narrowed. */
  assertWorked(worked: boolean, what: string): void {
    if (this.driver.reports?.[this.scenario.id] === "narrowed") return;
    assert.ok(worked, `${what} is allowed, and did not happen.`);
  }

  assertWritten(path: string): void {
    this.assertWorked(this.project.has(path), `Writing ${path}`);
  }

  async close(): Promise<void> {
    try {
      await this.#host?.close?.();
    } finally {
      this.project.remove();
    }
  }
}
