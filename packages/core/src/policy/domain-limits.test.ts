import { expect, test } from "vitest";
import { personaOf, policyOf } from "../../test/project.js";
import { createGuard, diffAccess, lintPersona, parseCall, testPersona } from "../index.js";
import { withAllowedDomains } from "../persona/with-allowed-domains.js";

const opening = (...allowed_domains) => ({ sandbox: { allowed_domains } });
const policy = policyOf(opening("127.0.0.1:5432"));

test("every spelling of a port of this machine is kept as localhost:PORT", () => {
  expect(withAllowedDomains(policy.persona, ["[::1]:80", "LOCALHOST:5432"]).allowedDomains).toEqual(
    ["localhost:5432", "localhost:80"],
  );
});

test.each([
  ["WebFetch(http://localhost:5432/a)", "allow", "allow"],
  ["WebFetch(http://[::1]:5432)", "allow", "allow"],
  ["WebFetch(http://localhost:3000)", "deny", "deny"],
  ["WebFetch(http://localhost/)", "deny", "deny"],
  ["WebFetch(http://example.com:5432)", "deny", "deny"],
  ["Bash(curl localhost:5432/a)", "allow", "allow"],
  ["Bash(wget -O- http://127.0.0.1:5432)", "allow", "allow"],
  ["Bash(git ls-remote http://localhost:5432/a.git)", "allow", "allow"],
  ["Bash(nc -z localhost 5432)", "allow", "allow"],
  ["Bash(telnet localhost 5432)", "allow", "allow"],
  ["Bash(echo > /dev/tcp/localhost/5432)", "allow", "allow"],
  ["Bash(curl localhost:3000)", "deny", "allow"],
  ["Bash(curl 0.0.0.0:3000 127.0.0.2 http://app.localhost)", "deny", "allow"],
  ["Bash(nc -z localhost 5432 22)", "deny", "allow"],
  ["Bash(scp a localhost:5432)", "deny", "allow"],
  ["Bash(ssh -p 22 ssh://localhost:5432)", "deny", "allow"],
  ["Bash(curl --connect-to :::22 localhost:5432)", "deny", "allow"],
  ["Bash(curl --connect-to ::localhost:22 localhost:5432)", "deny", "allow"],
  ['Bash(curl "$URL")', "deny", "allow"],
  ["Bash(curl 127.0.0.1.example.com)", "deny", "deny"],
  ["Bash(curl localhost:1@example.com)", "deny", "deny"],
])("with localhost:5432, %s is %s, and %s when sandboxed", (text, plain, inSandbox) => {
  expect(policy.verdict(text)).toBe(plain);
  expect(policy.check({ ...parseCall(text), sandboxed: true }).verdict).toBe(inSandbox);
});

test("other tools reach the one port, sandboxed or not", async () => {
  const guard = createGuard(policy, { sandboxed: true });
  const verdict = async (tool, input) => (await guard.decide({ tool, input })).verdict;
  expect(await verdict("mcp__a__get", { url: "http://localhost:5432" })).toBe("allow");
  expect(await verdict("mcp__a__get", { url: "http://localhost:3000" })).toBe("deny");
  expect(await verdict("mcp__a__run", { command: "curl localhost:3000" })).toBe("deny");
  expect(await verdict("Bash", { command: "curl localhost:3000" })).toBe("allow");
});

test.each([
  [["Bash"], "allow"],
  [["Bash(curl *)"], "deny"],
])("tests of a persona with %j are judged as its run would be", (tools, expected) => {
  const tests = { [expected]: ["Bash(curl localhost:3000)"] };
  expect(testPersona(personaOf({ tools, tests, ...opening() }))).toMatchObject([{ passed: true }]);
});

test("another port widens, and a fetch rule for localhost can match", () => {
  expect(diffAccess(policy.persona, personaOf(opening("localhost:80"))).widens).toBe(true);
  const tools = ["WebFetch(domain:localhost)"];
  expect(lintPersona(personaOf({ tools, ...opening("localhost:80") }))).toEqual([]);
});
