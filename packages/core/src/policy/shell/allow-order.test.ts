import { expect, test } from "vitest";
import { makeProject, permit } from "../../../test/project.js";

const root = makeProject({ files: ["src/a.ts", "src/b.ts", "notes.txt"] });

test.each([
  [["sudo *", "sudo rm *"], "sudo rm a", "allow"],
  [["sudo *", "sudo rm *"], "sudo touch a", "deny"],
  [["xargs *", "xargs env *", "xargs env wc *"], "xargs env wc -l", "allow"],
  [["make test*"], "make test t='a;b'", "deny"],
  [["make t*"], "make t t='a;b'", "deny"],
  [["make CC=*"], "make CC=clang", "allow"],
  [["make MYCC=*"], "make MYCC=a CC=clang", "deny"],
  [["python -m pytest *", "cat *"], "python -m pytest $(cat notes.txt)", "deny"],
  [["python -m pytest *", "ls *"], "python -m pytest $(ls src)", "allow"],
  [["ssh host *"], "ssh host 'git log $(cat notes.txt)'", "allow"],
  [["sed -e *", "ls *"], "sed -e '1e ls' notes.txt", "deny"],
  [["sed '1e ls' *", "ls *"], "sed '1e ls' notes.txt", "allow"],
])("the allows %j, in either order, judge %j as %s", (patterns, line, expected) => {
  const rules = patterns.map((pattern) => `Bash(${pattern})`);
  for (const allow of [rules, rules.toReversed()])
    expect(permit(allow, [], { root }).verdict(`Bash(${line})`)).toBe(expected);
});
