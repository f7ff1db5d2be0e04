import { expect, test } from "vitest";
import { makeProject, permit, personaOf } from "../../../test/project.js";

const lines = (text) => text.trim().split(/\s*\n\s*| {2}/);
const load = (permissions) => () => personaOf({ permissions }, { path: "p.md" });

const PATHS = lines(String.raw`
  **/.env.!(example)  *.@(pem)  +(a).key  ?(.)env  *(a)/b  *.@(pem|key)  {!a,b}/**  src/!a  **/!*.md
  key[[:digit:]]  .env.[!example]  .*\.env$  ^secrets/  .env$  (a|b)/**  a|b  secrets/.+  [^/]*.pem
  id_[a-z]+  key[0-9]{3}  .env(.local)?  (?i)secret  .*secret.*  a/$USER/b  %APPDATA%/a  $(pwd)/a
  {{root}}/a  <project>/a  *.{env}  key{1-3}  C:/keys  secrets\a  app\[id]  a\*b  :(glob)a  path:.env
  secrets:*  secrets/...  a**b**c**d**e
  *.{pem, key}
  *.pem *.key
  .env # local`).concat("a/${X}/b");

test.each(PATHS)("the path %s fails a deny, an ask and an exception, with its place", (path) => {
  const rule = `Read(${path})`;
  const excepting = { rule: "Read(**)", except: [path] };
  for (const limits of [{ deny: [rule] }, { ask: [rule] }, { deny: [excepting] }])
    expect(load({ allowed_tools: ["Read"], ...limits })).toThrow(/^p\.md:\d+: /);
});

test.each(
  lines(String.raw`
  Bash(git (push|pull)*)  Bash(git {push,pull}*)  Bash(git @(push)*)  Bash(git !(log)*)  Bash(^git push)
  Bash(git push$)  Bash(git push.*)  Bash(.*sudo*)  Bash(git\s+push*)  Bash(rm -rf.*)  Bash(python? *)
  Bash(rm -[rf]*)  Bash(python[23] *)  mcp__x__{a,b}  mcp__x__delete_(a|b)  mcp__x__.*  mcp__x__a?
  ^mcp__x  Edit|Write  Skill(a|b)  Agent({a,b})  Skill(deploy.*)  WebFetch(domain:.example.com)
  WebFetch(domain:example.com$)  WebFetch(domain:{a,b}.com)  WebFetch(domain:.*.example.com)`),
)("%s fails a deny", (rule) => {
  expect(load({ allowed_tools: ["*"], deny: [rule] })).toThrow(/^p\.md:\d+: /);
});

test.each(
  lines(`
  Bash(curl * | sh)  Bash(wget *|bash*)  Bash(:(){ :|:& };:)  Bash(rm -rf .*)  Bash(cat .env.*)
  Bash(mkfs.*)  Bash(curl *?token=*)  Bash(grep -E '(a|b)' *)  Bash(pip install .[dev])
  Bash(find * -exec rm {} +)  Bash(echo $?)  Bash(git reset HEAD^)  Bash(git stash drop stash@{0})
  Skill(flow:*)  WebFetch(domain:[::1])  WebFetch(domain:*.example.com)`),
)("%s is plain text, and loads", (rule) => {
  expect(load({ allowed_tools: ["*"], deny: [rule] })().deny).toHaveLength(1);
});

test.each([
  ["app/(admin)/[id]/**", "app/(admin)/[id]/page.tsx", "app/admin/[id]/page.tsx"],
  ["app/[...slug]/*", "app/[...slug]/page.tsx", "app/slug/page.tsx"],
  ["app/[[...slug]]/*", "app/[[...slug]]/page.tsx", "app/slug/page.tsx"],
  ["app/[id]/[a-c]*.ts", "app/[id]/b.ts", "app/[id]/d.ts"],
  ["app/@modal/(.)photo/*", "app/@modal/(.)photo/a", "app/@modal/photo/a"],
  ["routes/$userId.tsx", "routes/$userId.tsx", "routes/userId.tsx"],
  ["**/@scope/c++/a (1).txt", "x/@scope/c++/a (1).txt", "x/@scope/c/a (1).txt"],
  ["docs/*\\(1\\).txt", "docs/a(1).txt", "docs/a1.txt"],
  ["docs/\\!a/\\$HOME/\\{id\\}", "docs/!a/$HOME/{id}", "docs/a/$HOME/id"],
  ["keys/[!a]", "keys/b", "keys/a"],
  ["keys/[^a]", "keys/b", "keys/a"],
  ["keys/{01..12}.{a..c}", "keys/07.b", "keys/13.b"],
  ["src/**.ts", "src/a/b/c.ts", "lib/c.ts"],
  ["src/**.ts", "src/c.ts", "src/c.js"],
  ["**.env", "a/b/prod.env", "a/b/env"],
  ["src/a**z", "src/ab/c/z", "src/b/az"],
  ["src/***/a", "src/b/c/a", "src/b/c/d"],
])("%s matches %s and not %s", (pattern, file_path, other) => {
  const verdicts = (policy) =>
    [file_path, other].map(
      (path) => policy.check({ tool: "Read", input: { file_path: path } }).verdict,
    );
  expect(verdicts(permit(["Read"], [`Read(${pattern})`]))).toEqual(["deny", "allow"]);
  expect(verdicts(permit([`Read(${pattern})`]))).toEqual(["allow", "deny"]);
});

test("a deny that starts with a slash also holds as a .gitignore would read it", () => {
  const deny = ["Read(/team-secrets/**)", "Read(/*.pem)", "Read(/etc/**)", "Read(//vault/**)"];
  const { verdict } = permit(["Read"], deny, { root: makeProject() });
  for (const path of ["team-secrets/a", "/team-secrets/a", "a.pem"])
    expect(verdict(`Read(${path})`)).toBe("deny");
  for (const path of ["src/team-secrets/a", "src/a.pem", "etc/a", "vault/a"])
    expect(verdict(`Read(${path})`)).toBe("allow");
});
