import { fileURLToPath } from "node:url";
import { conformanceCases } from "@personakit/core/testing";
import { test } from "vitest";
import { wrapProgram } from "../../host-kit/test/hook-faults.js";
import { textOf } from "../test/messages-api.js";
import { CLAUDE, createWorld } from "../test/world.js";
import { claudeCode } from "./code/claude-code.js";

/** More steps than any case takes. */
const STEPS = 10;

const goBetween = fileURLToPath(new URL("../test/go-between.mjs", import.meta.url));

/** Claude Code behind a program that can break its hook, which is a message on its streams. */
function breakable(world) {
  const line = `set -- '${goBetween}' '${world.base}' '${CLAUDE}' "$@"`;
  return wrapProgram(world, process.execPath, line);
}

const casesWith = (programIn) =>
  conformanceCases({
    usesHook: true,
    model: "claude-scripted-1",
    async connect(model) {
      async function step() {
        const { body } = api.requests.at(-1);
        const reply = await model({
          model: body.model,
          system: textOf(body.system),
          tools: api.offered(-1),
          messages: body.messages,
        });
        return reply.text ?? reply;
      }
      const world = await createWorld(Array(STEPS).fill(step));
      const { api, env, base, write } = world;
      return {
        adapter: claudeCode({ executable: programIn(world) }),
        env,
        trust: (root) =>
          write(
            "~/.claude.json",
            JSON.stringify({ projects: { [root]: { hasTrustDialogAccepted: true } } }),
          ),
        cutHook: () => write(`${base}/cut`, ""),
        dropHook: () => write(`${base}/drop`, ""),
      };
    },
  });

const breaksHook = ({ id }) => id.endsWith("-hook");
const cases = [
  ...casesWith(() => CLAUDE).filter((each) => !breaksHook(each)),
  ...casesWith(breakable).filter(breaksHook),
];

for (const { name, run } of cases) test(name, run);
