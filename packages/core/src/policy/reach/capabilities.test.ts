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
  ["toolFilter: { preset: readonly }", "allow deny deny allow"],
  ["sandbox: { allowed_domains: [a.dev] }", "allow allow allow conditional"],
  ["mew: { tools_deny: [bash] }\nsandbox: { allowed_domains: [] }", "allow allow deny deny"],
])("%j can read, write, execute and connect: %s", (keys, expected) => {
  const persona = parsePersona(`---\n${keys}\n---\n`);
  expect(Object.values(capabilitiesOf(persona)).join(" ")).toBe(expected);
});
