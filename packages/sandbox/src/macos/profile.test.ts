import { listLimits, parsePersona } from "@personakit/core";
import { expect, test } from "vitest";
import { allows } from "../../test/seatbelt.js";
import { whyNoSeatbelt } from "./availability.js";
import { baseProfile } from "./base-profile.js";
import { howSeatbeltHolds } from "./limits.js";
import { portsOf, servedPorts } from "./network.js";
import { writeProfile } from "./profile.js";

const profileOf = async (rules = {}) =>
  writeProfile(await baseProfile(), {
    places: [],
    hidden: [],
    pinned: [],
    ports: undefined,
    ...rules,
  });

test.each([undefined, { allBut: [] }])("Go programs can check certificates (%j)", async (ports) => {
  expect(await profileOf({ ports })).toContain(
    '\n(allow mach-lookup (global-name "com.apple.trustd.agent"))\n',
  );
});

test("by itself, a profile opens no file for writing, no socket and no other app", async () => {
  const profile = await profileOf();
  expect(profile).toMatch(/^\(version 1\)\n\(deny default /);
  expect(profile).not.toMatch(/appleevent|lsopen|'"'"'/);
  expect(allows(profile, "file-write-data", "/Users/a/b")).toBe(false);
  expect(allows(profile, "file-write-data", "/dev/null")).toBe(true);
  expect(allows(profile, "network-outbound", "/private/var/run/docker.sock")).toBe(false);
  expect(allows(profile, "network-outbound", "example.com:443")).toBe(true);
});

test("a path stays text", async () => {
  const path = '/a/[b]*") (allow default) \\';
  const places = [
    { path, access: "write" },
    { path: `${path}/x.`, access: "none", isPrefix: true },
  ];
  const profile = await profileOf({ places });
  const code = profile.replace(/"(?:[^"\\]|\\.)*"|;.*/g, "");
  expect(code).not.toContain("allow default");
  expect(code.split("(").length).toBe(code.split(")").length);
  const written = [`${path}/xy`, `${path}/x.y`, "/a/b"];
  expect(written.map((each) => allows(profile, "file-write-data", each))).toEqual([
    true,
    false,
    false,
  ]);
});

const NETSTAT = `Proto Recv-Q Send-Q  Local Address          Foreign Address        (state)
tcp4       0      0  127.0.0.1.50001        127.0.0.1.5432         ESTABLISHED
tcp4       0      0  127.0.0.1.5432         *.*                    LISTEN
tcp6       0      0  ::1.6379               *.*                    LISTEN
tcp46      0      0  *.4000                 *.*                    LISTEN
`;

test.each([
  [NETSTAT, [true, true, false, true, false]],
  ["", [true, true, false, false, false]],
])("a domain limit closes the user's other services (%#)", async (listing, expected) => {
  const profile = await profileOf({ ports: portsOf(servedPorts(listing), 4000, [5432]) });
  const addresses = [
    ...[4000, 5432, 6379, 50001].map((port) => `localhost:${port}`),
    "example.com:443",
  ];
  expect(addresses.map((each) => allows(profile, "network-outbound", each))).toEqual(expected);
});

test.each([
  ['permissions: { deny: ["Read(.env)", "Write(*.lock)"] }', 0],
  ['tools: ["Write(docs/**)", "Write(NOTES.md)"]', 0],
  ['tools: ["Write(**/*.test.ts)"]', 1],
  ['permissions: { deny: ["Read(.env)"] }\nsandbox: { stand_ins: { .env: a } }', 1],
  ["sandbox: { allowed_domains: [example.com] }", 1],
])("what Seatbelt narrows is reported: %s", (frontmatter, count) => {
  const persona = parsePersona(`---\n${frontmatter}\n---\n`);
  const reports = listLimits(persona).flatMap((limit) => howSeatbeltHolds(limit, persona) ?? []);
  expect(reports.map(({ status }) => status)).toEqual(Array(count).fill("narrowed"));
});

test("where Seatbelt cannot start, the cure is named", () => {
  expect(whyNoSeatbelt("/usr/bin/false")).toMatch(/does not work here.*plain terminal/);
  expect(whyNoSeatbelt("/usr/bin/true")).toBeUndefined();
});
