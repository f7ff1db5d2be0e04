import { describe } from "vitest";
import { judgeUnderDenies } from "../../../test/shell-lines.js";

describe("awk", () => {
  judgeUnderDenies({
    allow: `
      awk -F: '$1 > 5 || /a|b/ { print $1 / 2, ($2 > 3) }' notes.txt
      awk '{ print "a > dist/x | system()" }' notes.txt
      awk '{ print; if ($1 > 2) n++ }' notes.txt
      awk '{ print | "sort" }' notes.txt
      awk 'FILENAME == ARGV[1] { print }' name=a.env notes.txt
    `,
    deny: {
      "Read(*.env)": `
        awk 1 .env
        awk 'BEGIN { while ((getline line < ".env") > 0) print line }'
        awk 'BEGIN { ARGV[1] = ".env"; ARGC = 2 } 1'`,
      "Write(dist/**)": `
        awk '{ print > "dist/x" }' notes.txt
        awk '{ printf("%s", $1) >> ("dist/x") }' notes.txt
        awk '{ print > "dist/" $1 }' notes.txt
        gawk -i inplace 1 dist/keep.txt`,
      "Bash(git push*)": `
        awk 'BEGIN { system("git push") }'
        awk 'BEGIN { "git push" | getline }'
        awk '/"/ { system("git push") } /"/' notes.txt`,
      "unknown code": `
        awk 'BEGIN { system("git " "push") }'
        awk '{ print | $1 }' notes.txt`,
    },
  });
});
