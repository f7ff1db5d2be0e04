import { expect, test } from "vitest";
import { capabilitiesOf, parsePersona } from "../../index.js";

test.each([
  ["name: open", "allow allow allow allow"],
  ["tools: []", "deny deny deny deny"],
  ["tools: [Bash]", "conditional conditional allow allow"],
  ["tools: [Bash]\npermissions: { deny: [Write] }", "conditional deny allow allow"],
  [
    'tools: [Grep, "Edit(docs/**)", "WebFetch(domain:a.dev)"]',
    "allow conditional deny conditional",
  ],
  ["permissions: { allowed_tools: [Read], ask: [Write] }", "allow conditional deny deny"],
  ["permissions: { allowed_tools: [Read] }", "allow deny deny deny"],
  ["permissions: { allowed_tools: [{ rule: Read, max_calls: 1 }] }", "conditional deny deny deny"],
  [
    "permissions: { allowed_tools: [Bash], deny: [{ rule: Write, when: { content: a } }] }",
    "conditional conditional allow allow",
  ],
  ["toolFilter: { preset: readonly }", "allow deny deny allow"],
  ["sandbox: { allowed_domains: [a.dev] }", "allow allow allow conditional"],
  ["mew: { tools_deny: [bash] }\nsandbox: { allowed_domains: [] }", "allow allow deny deny"],
])("%j can read, write, execute and connect: %s", (keys, expected) => {
  const persona = parsePersona(`---\n${keys}\n---\n`);
  expect(Object.values(capabilitiesOf(persona)).join(" ")).toBe(expected);
});
