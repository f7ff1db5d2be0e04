import { expect, test } from "vitest";
import { permit, policyOf } from "../../../test/project.js";

test.each([
  ["https://example.com/a", "allow"],
  ["HTTPS://Example.COM.:8443/", "allow"],
  ["example.com/a", "allow"],
  ["https://a.docs.example.org", "allow"],
  ["https://www.example.com", "deny"],
  ["https://docs.example.org", "deny"],
  ["https://other.invalid\\@example.com/", "deny"],
  ["https://other.invalid/#@example.com", "deny"],
  ["file://example.com/etc/hosts", "deny"],
])("domain allows: %s is %s", (url, verdict) => {
  const policy = permit(["WebFetch(domain:Example.com)", "WebFetch(domain:*.docs.example.org)"]);
  expect(policy.verdict(`WebFetch(${url})`)).toBe(verdict);
});

test("a domain deny covers subdomains and other spellings of an address", () => {
  const policy = permit(
    ["WebFetch"],
    ["WebFetch(domain:example.com)", "WebFetch(domain:127.0.0.1)"],
  );
  for (const url of ["https://www.example.com", "http://0x7f.1/", "http://2130706433"]) {
    expect(policy.verdict(`WebFetch(${url})`)).toBe("deny");
  }
  expect(policy.verdict("WebFetch(https://notexample.com)")).toBe("allow");
});

test("allowed_domains binds WebFetch, and when empty removes WebSearch too", () => {
  const some = policyOf({ sandbox: { allowed_domains: ["example.com"] } });
  expect(some.verdict("WebFetch(https://example.com)")).toBe("allow");
  expect(some.decide("WebFetch(https://example.org)").rule).toBe("sandbox.allowed_domains");
  expect(some.verdict("WebSearch(x)")).toBe("allow");
  const none = policyOf({ sandbox: { allowed_domains: [] } });
  expect(none.filter(["WebFetch", "WebSearch", "Read"])).toEqual(["Read"]);
});

test("skills lists and Skill rules", () => {
  const all = ["review", "deploy"];
  expect(policyOf({ mew: { skills: ["review"] } }).filterSkills(all)).toEqual(["review"]);
  expect(policyOf({ mew: { skills: [] } }).filter(["skill"])).toEqual([]);
  expect(policyOf({ mew: { skills: null } }).filterSkills(all)).toEqual(all);
  expect(permit(["Skill"], ["Skill(deploy)"]).verdict("Skill(/Deploy)")).toBe("deny");
  expect(permit(["Skill(flow:*)", "Skill(review *)"]).filterSkills([...all, "flow:x"])).toEqual([
    "review",
    "flow:x",
  ]);
});

test("a scoped rule whose argument is missing refuses the call", () => {
  expect(permit(["Agent"], ["Agent(coder)"]).verdict("Agent")).toBe("deny");
  expect(permit(["Agent"], ["Agent(coder)"]).verdict("Task(reviewer)")).toBe("allow");
  expect(permit(["WebFetch(domain:example.com)"]).verdict("WebFetch")).toBe("deny");
});
