import assert from "node:assert/strict";
import { compileFor } from "../adapter/compile-for.js";
import { PersonaError } from "../diagnostics.js";
import { CONTRACT } from "./cases/contract.js";
import { FAIL_CLOSED } from "./cases/fail-closed.js";
import { FILES } from "./cases/files.js";
import { SHELL } from "./cases/shell.js";
import { TOOLS } from "./cases/tools.js";
import { TURNS } from "./cases/turns.js";
import type { ConformanceDriver } from "./driver.js";
import { permit, type Scenario } from "./scenario.js";
import { Stage } from "./stage.js";

/** One check, for any test runner. */
export interface ConformanceCase {
  readonly id: string;
  /** The id, what is checked, and any exception that the driver claims. */
  readonly name: string;
  /** Rejects when the adapter fails. */
  run(): Promise<void>;
}

type Need = Scenario["needs"][number];

const SCENARIOS = [...CONTRACT, ...TURNS, ...TOOLS, ...FILES, ...FAIL_CLOSED, ...SHELL];

/**
 * The checks that every adapter must pass. They run offline, in temporary folders.
 *
 * @example
 * for (const { name, run } of conformanceCases(driver)) test(name, run);
 */
export function conformanceCases(driver: ConformanceDriver): ConformanceCase[] {
  const { reports = {} } = driver;
  const lacks: Need[] = [...(driver.usesHook ? [] : ["hook" as const]), ...(driver.lacks ?? [])];
  const applies = SCENARIOS.filter(({ needs }) => !needs.some((need) => lacks.includes(need)));
  for (const id of Object.keys(reports)) {
    if (applies.some((scenario) => scenario.id === id)) continue;
    const message = `\`reports\` names "${id}", which is not one of this driver's cases: ${applies.map((each) => each.id).join(", ")}.`;
    throw PersonaError.of("unknown-case", message);
  }
  const absences = (lacks.includes("run") ? (["run"] as const) : lacks).map(absenceOf);
  return [...applies, ...absences].map((scenario) => {
    const { id, title } = scenario;
    const status = reports[id];
    const exception = { lost: " [lost, so the persona is refused]", narrowed: " [narrowed]" };
    return {
      id,
      name: `${id}: ${title}${status ? exception[status] : ""}`,
      async run() {
        const stage = new Stage(driver, scenario);
        try {
          await stage.connect();
          if (status) await assertReported(stage, status);
          await (status === "lost" ? assertRefused(stage) : scenario.check(stage));
        } finally {
          await stage.close();
        }
      },
    };
  });
}

/** Stands in for the cases that need what the adapter lacks, and proves that it does lack it. */
function absenceOf(lacked: Need): Scenario {
  const left = SCENARIOS.filter(({ needs }) => needs.includes(lacked)).map(({ id }) => id);
  if (lacked === "hook") {
    return {
      id: "lacks-hook",
      title: `the driver does not say \`usesHook\`, which leaves out ${left.join(", ")}`,
      needs: [],
      check: async ({ host }) =>
        assert.ok(!host.cutHook && !host.dropHook, "Give the driver `usesHook: true`."),
    };
  }
  return {
    id: `lacks-${lacked.toLowerCase()}`,
    title: `there is no ${lacked}, which leaves out ${left.join(", ")}`,
    needs: [],
    async check(stage) {
      const has =
        lacked === "run"
          ? stage.adapter.run
          : (await stage.play([], {}, stage.launch(permit([lacked])))).model.offered(lacked);
      assert.ok(!has, `The adapter has ${lacked}. Take it out of \`lacks\`.`);
    },
  };
}

async function assertReported(stage: Stage, status: "lost" | "narrowed"): Promise<void> {
  const { limits } = await stage.adapter.compile(stage.launch());
  assert.ok(
    limits.some((report) => report.status === status),
    `No limit is reported as ${status}. Take ${stage.scenario.id} out of \`reports\`.`,
  );
}

async function assertRefused(stage: Stage): Promise<void> {
  const launch = stage.launch();
  await assert.rejects(compileFor(stage.adapter, launch), { code: "lost-limit" });
  if (!stage.adapter.run) return;
  await assert.rejects(
    stage.run([], {}, launch),
    PersonaError,
    "With a limit lost, `run` must throw a PersonaError. Start it with `compileFor`.",
  );
  assert.equal(stage.script.requests.length, 0, "The model was started with a limit lost.");
}
