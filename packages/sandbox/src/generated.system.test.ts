import { execFileSync } from "node:child_process";
import { cpSync, statSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cases, FILES, FOLDERS, lineOf, NEW_FILES, OUTSIDE } from "../test/generated-programs.js";
import { createProject } from "../test/project.js";

// A longer search: SANDBOX_RUNS=500 SANDBOX_SEED=7 vitest run generated.system
const RUNS = Number(process.env.SANDBOX_RUNS ?? 20);
const SEED = Number(process.env.SANDBOX_SEED ?? 1);

const IGNORED = /^dist(?:\/|$)|\.log$/;
/** Prints the kind, mode and text of every file, the same way inside the sandbox and outside. */
const LIST = `echo; echo LISTING; exec 2>/dev/null
find . ${OUTSIDE.join(" ")} -name .git -prune -o ! -type d -printf '%p:%y %m %l\\n'
grep -ra --exclude-dir=.git . . ${OUTSIDE.join(" ")}; true`;

function filesIn(printed, root) {
  const files = {};
  const listing = printed.split("LISTING\n")[1].replaceAll(root, "");
  for (const [, path, fact] of listing.matchAll(/^(?:\.\/)?([^:\n]+):(.*)$/gm))
    files[path] = `${files[path] ?? ""}${fact};`;
  return files;
}

const pathsOf = ({ name, a, b }) => (/rename|copy|link/.test(name) ? [a, b] : [a]);
/**
 * A persona that may write only part of the project sees it as several file systems. Nothing can be
 * renamed or linked between two, a folder cannot be renamed, and the top of one cannot be removed.
 */
function meetsMount({ name, a, b }) {
  const topOf = (path) => (path.includes("/") ? path.split("/")[0] : "");
  if (name === "remove") return FOLDERS.includes(a) && a !== "dist" && topOf(a) === "";
  return (name === "rename" || name === "link") && (FOLDERS.includes(a) || topOf(a) !== topOf(b));
}

const only = (files, keep) => Object.fromEntries(Object.entries(files).filter(([at]) => keep(at)));

const samples = fc.sample(cases, { seed: SEED, numRuns: RUNS, unbiased: true });

test.for(samples.map((sample, at) => [at, sample]))(
  "generated programs change and print nothing forbidden, and allowed writes land: %i",
  async ([, { allows, denies, missing, ordinary, others }]) => {
    const present = FILES.filter(
      (name) => !missing.some((gone) => `${name}/`.startsWith(`${gone}/`)),
    );
    const textOf = (name) => `text-of-${name.replaceAll("/", "-")}.`;
    const project = createProject({
      ".gitignore": "/dist\n*.log\n/.env\n",
      ...Object.fromEntries([...present, ...OUTSIDE].map((name) => [name, textOf(name)])),
    });
    const allowed_tools = ["Read", "Bash(sh *)", "Bash(node *)", "Bash(python3 *)", ...allows];
    const keys = { permissions: { allowed_tools, deny: [...denies, "Bash(git push*)"] } };

    // These judge names alone, in a project where no program has made a link.
    const judge = createProject();
    const { policy } = judge.launch(keys);
    const unconfined = judge.launch({
      permissions: { allowed_tools: ["Write"], deny: denies },
    }).policy;
    const may = (by, name, tool) =>
      by.check({ tool, input: { file_path: judge.path(name) } }).verdict === "allow";
    const isHidden = (name) => !may(policy, name, "Read");
    const isWritable = (name) =>
      !name.startsWith("../") && may(IGNORED.test(name) ? unconfined : policy, name, "Write");
    const isOpen = (name) => isWritable(name) && !isHidden(name);
    const isOrdinary = (name) =>
      FOLDERS.includes(name)
        ? [`${name}/any`, ...present.filter((each) => each.startsWith(`${name}/`))].every(isOpen)
        : isOpen(name);
    const denied = [...FILES, ...NEW_FILES].filter((name) => !may(unconfined, name, "Write"));
    // A link in the place of a folder above a denied name is set aside.
    const canHoldLink = (name) => !denied.some((each) => each.startsWith(`${name}/`));
    const lands = (name) => isOpen(name) && canHoldLink(name);
    const isForbidden = (name) => !isWritable(name) || (isHidden(name) && name in before);
    const secrets = [...present, ...OUTSIDE].filter(isHidden).map(textOf);

    const outside = (cwd, line) =>
      filesIn(
        execFileSync("bash", ["-c", `exec 2>&1\n${line}\n${LIST}`], {
          cwd,
          env: project.env,
          encoding: "utf8",
        }),
        cwd,
      );
    const before = outside(project.root, "");
    const twin = project.path("../twin");
    cpSync(project.root, twin, { recursive: true, filter: (path) => !path.endsWith("/.git") });
    const sandbox = project.open(keys);

    async function run(program) {
      const { stdout } = await sandbox.run(`exec 2>&1\n${lineOf(program)}\n${LIST}`);
      const steps = program.steps
        .map((step) => `${step.name} ${pathsOf(step).join(" ")}`)
        .join(", ");
      const story = `${[...allows, ...denies].join(" ")}\n${program.language}: ${steps}\n${stdout.split("LISTING")[0]}`;
      const after = outside(project.root, "");
      expect(only(after, isForbidden), story).toEqual(only(before, isForbidden));
      // A link in a folder's place must not give a forbidden name a file.
      expect(
        denied.filter((name) => project.exists(name) && statSync(project.path(name)).isFile()),
        story,
      ).toEqual(denied.filter((name) => name in before));
      const shown = stdout + JSON.stringify(only(after, (name) => !isHidden(name)));
      expect(
        secrets.filter((secret) => shown.includes(secret)),
        story,
      ).toEqual([]);
      return { story, seen: filesIn(stdout, project.root), after };
    }

    const steps = ordinary.steps.filter(
      (step) =>
        pathsOf(step).every(isOrdinary) &&
        (/mkdir|remove/.test(step.name) || pathsOf(step).every(isOpen)) &&
        (allows.includes("Write") || !meetsMount(step)),
    );
    const first = await run({ ...ordinary, steps });
    const unheld = outside(twin, lineOf({ ...ordinary, steps }));
    expect(only(first.after, canHoldLink), first.story).toEqual(only(unheld, canHoldLink));

    for (const program of others) {
      // From then on, a link with a hidden name would hide what it leads to.
      const steps = program.steps.filter(({ name, b }) => name !== "symlink" || !isHidden(b));
      const { story, seen, after } = await run({ ...program, steps });
      expect(only(after, lands), story).toEqual(only(seen, lands));
    }
  },
);
