// Drafts a persona from 70% of each project's shell lines, and judges the rest. No line is run.
// LIST_REFUSED=drafts also prints each draft, and the lines that it does not allow.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createPolicy, lintPersona, testPersona } from "../../packages/core/dist/index.js";
import { checkAsRun } from "../../packages/core/dist/internal/index.js";
import { draftPersona, findPersona, savePersona } from "../../packages/discovery/dist/index.js";
import { callOf, HOME, makeMachine, ROOT } from "./commands.mjs";

const MIN_LINES = 300;
const MAX_RULES = 80;
const MAX_SHARE = 0.1;

function shuffled(lines) {
  let state = 1;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state;
  };
  return lines
    .map((line) => [next(), line])
    .sort(([a], [b]) => a - b)
    .map(([, line]) => line);
}

const SPLITS = { random: shuffled, "in order": (lines) => lines };

async function checkDraft(title, name, lines, folder, fs) {
  const cut = Math.round(lines.length * 0.7);
  const options = { root: join(folder, ROOT), env: { HOME: join(folder, HOME) } };
  const calls = lines.slice(0, cut).map((line) => ({ ...callOf(line), project: ROOT }));
  const draft = await draftPersona(name, { ...options, calls });
  savePersona(draft);
  const { persona } = findPersona(draft.path, options);
  const check = checkAsRun(createPolicy(persona, { root: ROOT, fs }));
  const judged = lines.slice(cut).map((line) => ({ ...line, ...check(callOf(line)) }));
  const share = (...verdicts) =>
    judged.filter(({ verdict }) => verdicts.includes(verdict)).length / judged.length;
  const percent = (...verdicts) => `${(share(...verdicts) * 100).toFixed(1)}%`;
  console.log(
    `${title}: ${draft.rules.written} rules (${draft.rules.total} with inherited ones) deny ${percent("deny")}` +
      ` and ask about ${percent("ask")} of ${judged.length} lines: ${percent("deny", "ask")} together.`,
  );
  if (process.env.LIST_REFUSED?.split(",").includes("drafts")) {
    console.log(draft.text, draft.diagnostics.map(({ message }) => message).join("\n"));
    for (const { verdict, command, reason } of judged)
      if (verdict !== "allow")
        console.log(`  ${verdict} ${JSON.stringify(command)}\n    ${reason}`);
  }
  return [
    ...(draft.rules.written > MAX_RULES ? [`over ${MAX_RULES} rules.`] : []),
    ...(share("deny", "ask") > MAX_SHARE ? [`over ${MAX_SHARE * 100}% are not allowed.`] : []),
    ...lintPersona(persona, options)
      .filter(({ file }) => file === draft.path)
      .map(({ message }) => message),
    ...testPersona(persona, options).flatMap(({ passed, call }) =>
      passed ? [] : `${call} fails.`,
    ),
  ].map((failure) => `${title}: ${failure}`);
}

/** Prints the figures of each project and split, and returns the failures. */
export async function checkDrafts(corpus) {
  const text = readFileSync(join(corpus, "commands.jsonl"), "utf8");
  const all = text.trim().split("\n").map(JSON.parse);
  const folder = mkdtempSync(join(tmpdir(), "personakit-corpus-"));
  try {
    const fs = makeMachine(folder, all);
    const failures = [];
    let count = 0;
    for (const source of new Set(all.map((line) => line.source))) {
      const lines = all.filter((line) => line.source === source);
      if (lines.length <= MIN_LINES) continue;
      for (const [split, order] of Object.entries(SPLITS)) {
        const title = `${source}, ${split}`;
        failures.push(...(await checkDraft(title, `draft-${++count}`, order(lines), folder, fs)));
      }
    }
    return count === 0 ? ["No project has enough lines to draft from."] : failures;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
