import { describe, expect, test } from "vitest";
import { makeProject, permit, personaOf } from "../../test/project.js";
import { createPolicy, extendPersona, formatRefusal, parseCall } from "../index.js";

const SECRETS = { rule: "Read(**/.env*)", except: ["**/.env.example"], reason: "Secrets stay out" };

describe("a path deny", () => {
  const root = makeProject({
    files: [".env", ".env.example", "clean/.env.example", "web/.env.local", "keys.txt"],
    links: { "web/.env.example": "../.env", "lib/.env.example": "../keys.txt" },
  });
  const policy = permit(["*"], [SECRETS], { root });

  test.each([
    ["Read(.env.example)", "allow"],
    ["Read(/elsewhere/.env.example)", "allow"],
    ["Edit(.env.example)", "allow"],
    ["Bash(cat .env.example)", "allow"],
    ["Bash(grep -r KEY clean)", "allow"],
    ["mcp__fs__read_file(clean/.env.example)", "allow"],
    ["Read(.env)", "deny"],
    ["Read(.env.example.bak)", "deny"],
    ["Read(.env.example/../.env)", "deny"],
    ["Bash(cat .env*)", "deny"],
    ["Bash(cp .env .env.example)", "deny"],
    ["Read(web/.env.example)", "deny"],
    ["Read(lib/.env.example)", "deny"],
    ["Bash(ln -sf .env .env.example; cat .env.example)", "deny"],
  ])("%s: %s", (call, verdict) => expect(policy.verdict(call)).toBe(verdict));

  test("the model reads the reason and the exception", () => {
    expect(formatRefusal(policy.decide("Read(.env)"))).toContain(
      "denied by Read(**/.env*) except [**/.env.example]. Secrets stay out.",
    );
  });

  test("an exception opens no other rule", () => {
    const both = permit(["*"], [SECRETS, "Read(*.example)"], { root });
    expect(both.decide("Read(.env.example)").rule).toBe("Read(*.example)");
  });

  test("a child cannot open its parent's deny, nor lose its own", () => {
    const [strict, loose] = [SECRETS.rule, SECRETS].map((rule) =>
      personaOf({ permissions: { allowed_tools: ["Read"], deny: [rule] } }),
    );
    for (const persona of [extendPersona(loose, strict), extendPersona(strict, loose)])
      expect(createPolicy(persona, { root }).check(parseCall("Read(.env.example)")).verdict).toBe(
        "deny",
      );
  });
});

test.each([
  ["Write(src/a.ts)", "allow"],
  ["Write(src/generated/a.ts)", "deny"],
  ["Write(src/alias/a.ts)", "deny"],
  ["Write(src/generated/keep.ts)", "allow"],
  ["Bash(git log > src/generated/a.ts)", "deny"],
  ['mcp__fs__move_file({"source": "src", "destination": "src/old"})', "deny"],
])("an allow leaves a folder out: %s: %s", (call, verdict) => {
  const root = makeProject({ files: ["src/generated/a.ts"], links: { "src/alias": "generated" } });
  const allows = [
    { rule: "Write(src/**)", except: "src/generated" },
    "Write(src/generated/keep.ts)",
  ];
  expect(permit([...allows, "Bash(git log *)"], [], { root }).verdict(call)).toBe(verdict);
});

describe("a rule with no brackets", () => {
  test("as a deny, covers every other path", () => {
    const policy = permit(["*"], [{ rule: "Write", except: ["docs/**"] }]);
    const calls = [
      "Write(docs/a)",
      "Bash(mkdir -p docs; touch docs/a)",
      "Edit(src/a)",
      "Bash(touch /tmp/a)",
    ];
    expect(calls.map((call) => policy.verdict(call))).toEqual(["allow", "allow", "deny", "deny"]);
  });

  test("as an allow, opens no more than the plain rule does", () => {
    const policy = permit([{ rule: "Write", except: ["docs/**"] }]);
    const unattended = (path) => policy.check({ ...parseCall(`Write(${path})`), unattended: true });
    const paths = ["src/a", "/tmp/a", "docs/a", "/etc/a", ".git/config"];
    expect(paths.map((path) => unattended(path).verdict).join()).toBe("allow,allow,deny,deny,deny");
  });

  test("a search of the excepted folder keeps its files", () => {
    const root = makeProject({ files: ["docs/a.md"] });
    const policy = permit(["*"], [{ rule: "Read", except: ["docs/**"] }], { root });
    expect(policy.decide("Grep(docs)")).toEqual(
      expect.not.objectContaining({ input: expect.anything() }),
    );
    expect(policy.verdict("Grep(docs)")).toBe("allow");
  });
});

test.each([
  ["docs.example.com", "allow", "deny"],
  ["a.docs.example.com", "deny", "deny"],
  ["api.example.com", "deny", "allow"],
])("a host: %s", (host, underDeny, underAllow) => {
  const rule = { rule: "WebFetch(domain:*.example.com)", except: ["docs.example.com"] };
  expect(permit(["*"], [rule]).verdict(`WebFetch(https://${host})`)).toBe(underDeny);
  expect(permit(["*"], [rule]).verdict(`Bash(curl https://${host})`)).toBe(underDeny);
  expect(permit([rule]).verdict(`WebFetch(https://${host})`)).toBe(underAllow);
});

describe("a shell rule", () => {
  const root = makeProject({ files: ["dist/a.js", "src/a.ts"], links: { out: "/usr" } });

  test.each([
    ["rm -rf ROOT/dist", "allow"],
    ["rm -rf /tmp/scratch ROOT/dist/* src && npm run build", "allow"],
    ["cd src && env rm -fr ROOT/dist 2>/dev/null", "allow"],
    ["rm -rf ROOT/out", "allow"],
    ["rm -rf ROOT/out/", "deny"],
    ["rm -rf ROOT/out/lib", "deny"],
    ["rm -rf ROOT/dist /usr", "deny"],
    ["rm -rf ROOT/dist; rm -rf /usr", "deny"],
    ["rm -rf ROOT/dist/../../../usr", "deny"],
    ['rm -rf ROOT/dist "$(cat list)"', "deny"],
    ['rm -rf "/tmp/$(cat name)"', "deny"],
    ["cat list | xargs rm -rf ROOT/dist", "deny"],
    ["ssh host rm -rf /tmp/scratch", "deny"],
    ["rm -rf ROOT", "deny"],
    ["rm -rf /tmp", "deny"],
    ["rm -rf /", "deny"],
  ])("a deny is lifted when every file is excepted: %s: %s", (line, verdict) => {
    const policy = permit(["Bash"], [{ rule: "Bash(rm -rf /*)", except: ["./**", "/tmp/**"] }], {
      root,
    });
    expect(policy.verdict(`Bash(${line.replaceAll("ROOT", root)})`)).toBe(verdict);
  });

  test.each([
    ["cat dist/a.js", "allow"],
    ["cat dist/a.js src/a.ts", "deny"],
    ["cat s*/*", "deny"],
    ['cat -- "$(cat dist/a.js)"', "deny"],
  ])("an allow ends where one file is: %s: %s", (line, verdict) => {
    const policy = permit([{ rule: "Bash(cat *)", except: ["src/**"] }], [], { root });
    expect(policy.verdict(`Bash(${line})`)).toBe(verdict);
  });
});

test.each([
  ["git push > dist/log", "deny"],
  ["git push < dist/log", "deny"],
  ["git push 2>> dist/log", "deny"],
  ['deploy "$TARGET" > dist/log', "deny"],
  ["rm dist/a 2> dist/log", "allow"],
  ["rm dist/a 2> log", "deny"],
])("a redirect alone lifts no shell deny: %s: %s", (line, verdict) => {
  const denies = ["git push*", "deploy *", "rm *"].map((pattern) => ({
    rule: `Bash(${pattern})`,
    except: ["dist/**"],
  }));
  expect(permit(["Bash"], denies).verdict(`Bash(${line})`)).toBe(verdict);
});
