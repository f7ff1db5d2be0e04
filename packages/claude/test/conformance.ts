import { conformanceCases } from "@personakit/core/testing";
import { claudeCode } from "../src/code/claude-code.js";
import { textOf } from "./messages-api.js";
import { CLAUDE, createWorld } from "./world.js";

/** More steps than any case takes. */
const STEPS = 10;

const cases = conformanceCases({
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
    const { api, env } = await createWorld(Array(STEPS).fill(step));
    return { adapter: claudeCode({ executable: CLAUDE }), env };
  },
});

const usesShell = ({ id }) => /bash|shell/.test(id);

/** The conformance cases for the real Claude Code that need bash and the sandbox's programs. */
export const shellCases = cases.filter(usesShell);

/** All the others. */
export const plainCases = cases.filter((each) => !usesShell(each));
