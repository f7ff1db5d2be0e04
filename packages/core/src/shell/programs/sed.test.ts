import { describe } from "vitest";
import { judgeLines, judgeUnderDenies } from "../../../test/shell-lines.js";

describe("sed under denies", () => {
  judgeUnderDenies({
    allow: String.raw`
      sed -i 's/a/b/g;s|w .env|e|' notes.txt
      sed -i '' 's/a/b/' notes.txt
      sed -i .bak 's/a/b/' notes.txt
      sed ':a;N;$!ba;s/\n/ /g' notes.txt
      sed -n '/a/,/b/{/c/!p}' notes.txt
      sed '1a text; w dist/x' notes.txt
      sed 's/[/]/w/;y/ew/we/' notes.txt
      n=$(wc -l < notes.txt); sed -n "$n"p notes.txt
    `,
    deny: {
      "Read(*.env)": `
        sed -n p .env
        sed ':a;r .env' notes.txt`,
      "Write(dist/**)": `
        sed --in-pl s/a/b/ dist/keep.txt
        sed -i '' s/a/b/ dist/keep.txt
        sed -n '/a/w dist/x' notes.txt
        sed 's,a,b,gw dist/x' notes.txt
        sed -e '1a text' -e 'W dist/x' notes.txt`,
      "Write(*.env)": `sed -i.env s/a/b/ notes.txt`,
      "Bash(git push*)": `sed '1e git push' notes.txt`,
      "unknown code": `sed 's/a/b/e' notes.txt`,
    },
  });
});

describe("sed under a scoped allow", () => {
  judgeLines(
    "scoped allows",
    { allow: ["Read", "Bash(sed *)", "Bash(cat *)"] },
    {
      allow: `
      sed -n '1,5p' notes.txt
      sed -n 'w /dev/stdout' notes.txt
    `,
      deny: {
        "no Write allow": `sed -i s/a/b/ notes.txt`,
        "Bash(sed *)": `
          sed -f notes.txt src/a.ts
          sed "s/a/$(cat notes.txt)/" src/a.ts`,
      },
    },
  );
});
