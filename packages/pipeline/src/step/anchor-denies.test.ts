import { createPolicy, parsePersona } from "@personakit/core";
import { expect, test } from "vitest";
import { anchorDenies } from "./anchor-denies.js";

test.each(["/a/plain", "/a/[b] (c)", "/a/{b,c}", "/a/b*", "/a/b\\c"])(
  "a deny follows the checkout at %s, and no other",
  (checkout) => {
    const persona = parsePersona('---\ndisallowedTools: ["Read(keys/**)"]\n---\n');
    const policy = createPolicy(anchorDenies(persona, checkout, []), { root: "/workspace" });
    const read = (folder) => policy.checkPath(`${folder}/keys/a`, "read").verdict;
    expect([read(checkout), read("/a/b"), read("/a/bc")]).toEqual(["deny", "allow", "allow"]);
  },
);

function anchored(permissions) {
  const persona = parsePersona(`---\npermissions: ${JSON.stringify(permissions)}\n---\n`);
  const mounts = [{ source: "keys", target: "given" }];
  const policy = createPolicy(anchorDenies(persona, "/checkout", mounts), { root: "/workspace" });
  return (tool, input) => policy.check({ tool, input }).verdict;
}

test.each(["keys", "/checkout/keys", "given"])("exceptions follow their rules to %s", (folder) => {
  const read = (check, name) => check("Read", { file_path: `${folder}/${name}` });
  const deny = [{ rule: "Read(keys/**)", except: ["keys/public"] }];
  const denying = anchored({ allowed_tools: ["Read"], deny });
  expect([read(denying, "public"), read(denying, "a")]).toEqual(["allow", "deny"]);
  const allowing = anchored({ allowed_tools: [{ rule: "Read", except: ["keys/a"] }] });
  expect([read(allowing, "public"), read(allowing, "a")]).toEqual(["allow", "deny"]);
});

test("a command's exception opens the workspace, and not the checkout", () => {
  const check = anchored({
    allowed_tools: ["Bash"],
    deny: [{ rule: "Bash(rm *)", except: ["./**"] }],
  });
  expect(["rm a", "rm /checkout/a"].map((command) => check("Bash", { command }))).toEqual([
    "allow",
    "deny",
  ]);
});

test("a command that is held to the project is held to the workspace", () => {
  const check = anchored({ allowed_tools: [{ rule: "Bash(cat *)", except: ["!./**"] }] });
  const verdicts = ["cat a", "cat /checkout/a"].map((command) => check("Bash", { command }));
  expect(verdicts).toEqual(["allow", "deny"]);
});
