import { expect, test } from "vitest";
import { createPolicy, parsePersona } from "../../index.js";

const root = "/work/app";

test.each([
  ["./bin/x *", "bin/x a", "allow"],
  ["bin/x *", "./bin/x a", "allow"],
  ["./bin/x *", `${root}/bin/x a`, "allow"],
  ["./x *", `${root}/x a`, "allow"],
  ["./x *", "x a", "deny"],
  ["x *", "./x a", "deny"],
  ["x *", `${root}/x a`, "deny"],
  ["./bin/*", `${root}/bin/../../x`, "deny"],
  ["./bin/x *", `${root}-old/bin/x`, "deny"],
  ["A=* make *", "A='1 2' make all", "allow"],
  ["A=* make *", "A=1 touch made make all", "deny"],
])("under %s, %s gets %s", (pattern, command, verdict) => {
  const persona = parsePersona(
    `---\nname: a\npermissions: { allowed_tools: ["Bash(${pattern})"] }\n---\n`,
  );
  expect(createPolicy(persona, { root }).check({ tool: "Bash", input: { command } })).toMatchObject(
    { verdict },
  );
});
