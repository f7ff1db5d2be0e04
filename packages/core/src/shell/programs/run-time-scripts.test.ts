import { expect, test } from "vitest";
import { permit } from "../../../test/project.js";
import { judgeLines, judgeUnderDenies } from "../../../test/shell-lines.js";

const allow = ["Read", ..."sed awk grep git ls wc".split(" ").map((name) => `Bash(${name} *)`)];
const FIND_LINE = "n=$(grep -n foo notes.txt | cut -d: -f2);";

judgeLines(
  "unknown text in a script, under a scoped allow",
  { allow, deny: ["Write(src/**)"] },
  {
    allow: `
    n=$(wc -l < notes.txt); sed -n "$((n - 5)),$n"p notes.txt
    for n in 1 2; do awk "NR == $n" notes.txt; done
    sed "s/COUNT/$(grep -c a notes.txt)/" notes.txt
    sed "s|$PWD|.|" notes.txt
    ${FIND_LINE} sed --sandbox -n -e "$n,+5p" notes.txt
    ${FIND_LINE} awk -v n="$n" 'NR >= n && NR <= n + 5' notes.txt`,
    deny: {
      "Bash(sed *)": String.raw`
        sed "s/a/$(dirname /wsrc/x | cat)/g" notes.txt
        sed "s/a/$(git branch --show-current)/" notes.txt
        sed "s|a|$(ls src)|" notes.txt
        sed "1a $(ls src)" notes.txt
        sed "s/a/$OTHER/" notes.txt
        sed "s/a/\\$(true)/;s/w x/y/" notes.txt
        sed "1a $(seq 2)w x" notes.txt
        sed "s1a1$(seq 1)w x1" notes.txt
        sed --sandbox -n "$(grep a notes.txt)" p notes.txt`,
      "Bash(awk *)": String.raw`
        awk "/$(dirname /a/b | cat)/" notes.txt
        awk "{ print \"$(git ls-files)\" }" notes.txt
        awk "BEGIN { sys$(true)tem(\"touch x\") }"`,
      "no Write allow": `sed -e 'w x' --sandbox notes.txt`,
      "Write(src/**)": `sed --sandbox -i s/a/b/ src/a.ts`,
    },
  },
);

judgeUnderDenies({
  allow: `
    v=1.2.3; sed -i "s/VERSION/$v/" notes.txt
    for f in a b; do sed "s/NAME/$f/" notes.txt; done`,
  deny: {
    "Write(dist/**)": `v='b/w dist/x'; sed "s/a/$v/" notes.txt`,
    "unknown code": `
      sed "$(cat notes.txt)" src/a.ts
      awk "$(cat notes.txt)" src/a.ts`,
  },
});

test("the refusal says how to pass the value", () => {
  const { verdict, hint } = permit(allow).decide(`Bash(${FIND_LINE} sed -n "$n,+5p" notes.txt)`);
  expect(verdict).toBe("deny");
  expect(hint).toMatch(/awk -v .* sed --sandbox -e/);
});

test("so does that of a filter, and the way that it names is glue", () => {
  const policy = permit(["Bash(git log *)"]);
  expect(policy.decide('Bash(git log | sed "s/$USER/me/")').hint).toContain("sed --sandbox -e");
  expect(policy.verdict('Bash(git log | sed --sandbox -e "s/$USER/me/")')).toBe("allow");
});
