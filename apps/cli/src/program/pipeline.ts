import { type Command, Option } from "commander";
import { ROOT_OPTION, withHostFlags, withScopeFlags } from "../flags.js";
import { addCommand } from "../help.js";

/** Declares the subcommands of `pipeline`. */
export function addPipelineCommands(pipeline: Command): void {
  const argument = ["<pipeline>", "a name, a file, or wave.yaml#NAME"] as const;

  addCommand(pipeline, "list", "list the project's pipelines", [""])
    .option(...ROOT_OPTION)
    .option("--json", "print {pipelines, diagnostics}")
    .action(async (options) =>
      (await import("../commands/pipeline-list.js")).pipelineList(options),
    );

  const check = addCommand(
    pipeline,
    "check",
    "find what would stop a pipeline, without running it",
    ["review"],
  )
    .argument(...argument)
    .option(...ROOT_OPTION)
    .option("--json", "print {name, ok, steps, diagnostics}")
    .action(async (name, options) =>
      (await import("../commands/pipeline-check.js")).pipelineCheck(name, options),
    );
  withScopeFlags(check);

  const run = addCommand(
    pipeline,
    "run",
    "run a pipeline's steps, each in a private copy of the project",
    ["review --input 'the login form'", "review --resume"],
  )
    .argument(...argument)
    .option("--input <text>", "what {{ input }} stands for")
    .option("--resume [dir]", "continue the latest run, or the one in this folder")
    .option(
      "--concurrency <n>",
      "how many steps may run at once (default: 4, on Temporal 100)",
      Number,
    )
    .addOption(new Option("--step <id>", "run only this step").conflicts(["resume", "temporal"]))
    .option("--artifacts <dir>", "with --step: the run folder of the steps before it")
    .option("--json", "print {status, dir, steps, patches, conflicts}")
    .action(async (name, options) =>
      (await import("../commands/pipeline-run.js")).pipelineRun(name, options),
    );
  withTemporalFlags(withHostFlags(run));

  const worker = addCommand(pipeline, "worker", "do the steps of runs on Temporal", [
    "--temporal localhost:7233 --store s3://runs/team \\\n    --setup 'npm ci'",
  ])
    .option("--concurrency <n>", "how many steps it does at once (default: 4)", Number)
    .option("--setup <command>", "install dependencies, once in each checkout")
    .option("--setup-persona <persona>", "run --setup in this persona's sandbox")
    .action(async (options) =>
      (await import("../commands/pipeline-worker.js")).pipelineWorker(options),
    );
  withHostFlags(withTemporalFlags(worker, true));

  const approve = addCommand(pipeline, "approve", "answer a gate at which a run waits", [
    "20270105-093000123-9f2c",
    "20270105-093000123-9f2c --step 'fix[3]/ship' --reject",
  ])
    .argument("<run>", "the run's folder, or its id")
    .option("--step <path>", "the gate to answer, when several wait")
    .option("--reject", "say no, which fails the gate")
    .option("--json", "print {dir, step, approved}")
    .action(async (run, options) =>
      (await import("../commands/pipeline-approve.js")).pipelineApprove(run, options),
    );
  withTemporalFlags(approve);
}

function withTemporalFlags(command: Command, isRequired = false): Command {
  return command
    .addOption(
      new Option("--temporal <address>", "a Temporal server, as HOST:PORT").makeOptionMandatory(
        isRequired,
      ),
    )
    .addOption(
      new Option(
        "--store <url>",
        "where files travel: file:///FOLDER or s3://BUCKET/PREFIX",
      ).makeOptionMandatory(isRequired),
    )
    .option("--queue <name>", "Temporal's task queue (default: personakit)");
}
