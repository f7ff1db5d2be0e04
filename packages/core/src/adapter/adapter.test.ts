import { describe, expect, test } from "vitest";
import { makeProject, permit, policyOf } from "../../test/project.js";
import { compileFor } from "./compile-for.js";
import { listLimits } from "./limits.js";
import { settleCall } from "./settle.js";

describe("compileFor", () => {
  const launch = { policy: permit(["Read", "Write(docs/**)"], ["Read(.env)"]) };
  const reporting = (status) => ({
    contract: 1,
    name: "host",
    compile: ({ policy }) => ({
      limits: listLimits(policy.persona).flatMap(({ name, kind }) => {
        if (kind !== "path") return { limit: name, status: "enforced", reason: "By name." };
        return status ? { limit: name, status, reason: "The host has no path rules." } : [];
      }),
    }),
  });

  test("a narrowed limit passes", async () => {
    expect((await compileFor(reporting("narrowed"), launch)).limits).toHaveLength(3);
  });

  test.each(["lost", "misspelt", undefined])(
    "a limit reported as %s is an error",
    async (status) => {
      await expect(compileFor(reporting(status), launch)).rejects.toThrow(
        "(allow Write(docs/**), deny Read(.env))",
      );
    },
  );

  test("another version of the contract is refused", async () => {
    await expect(compileFor({ ...reporting("enforced"), contract: 2 }, launch)).rejects.toThrow(
      "contract 2",
    );
  });
});

describe("settleCall", () => {
  const asking = policyOf({ permissions: { ask: ["Read"] } });
  const read = { tool: "Read", input: { file_path: "a" } };

  test.each([
    [undefined, "deny"],
    [async () => false, "deny"],
    [() => Promise.reject(new Error("closed")), "deny"],
    [async () => true, "allow"],
  ])("an ask ends as its answer does (%#)", async (approve, verdict) => {
    expect((await settleCall(asking, read, approve)).verdict).toBe(verdict);
  });

  test("unattended, a write outside the project needs a rule that names it", async () => {
    const outside = makeProject();
    const root = makeProject({ links: { away: outside } });
    const calls = [
      { tool: "Write", input: { file_path: "away/a" } },
      { tool: "Bash", input: { command: `echo x > ${outside}/a` } },
    ];
    for (const call of calls) {
      const verdict = async (policy, approve) => (await settleCall(policy, call, approve)).verdict;
      expect(await verdict(policyOf({}, { root }))).toBe("deny");
      expect(await verdict(policyOf({}, { root }), async () => false)).toBe("allow");
      expect(await verdict(permit(["*", `Write(${outside}/**)`], [], { root }))).toBe("allow");
    }
  });
});
