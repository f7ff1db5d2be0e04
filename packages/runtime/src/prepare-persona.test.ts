import { expect, test } from "vitest";
import { makeProject, personaOf } from "../../core/test/project.js";
import { preparePersona } from "./prepare-persona.js";

test("added programs reach the policy", () => {
  const persona = personaOf({ permissions: { allowed_tools: ["Bash"], deny: ["Write(dist/**)"] } });
  const call = { tool: "Bash", input: { command: "render dist/a" } };
  const ruleWith = (programs) =>
    preparePersona(persona, { cwd: makeProject(), programs }).policy.check(call).rule;
  expect(ruleWith(undefined)).toBe("Bash");
  expect(ruleWith({ render: { operands: ["write"] } })).toBe("Write(dist/**)");
});
