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
