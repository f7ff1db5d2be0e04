import { describe } from "vitest";
import { judgeLines, judgeUnderDenies } from "../../../test/shell-lines.js";

describe("filters under denies", () => {
  judgeUnderDenies({
    allow: `
      head -n 5 notes.txt
      jq .env config/app.json
      jq -n '$ARGS' --args a.env
      diff -r -x '*.env' config src
      diff notes.txt config
      cut -d . -f 1 notes.txt
    `,
    deny: {
      "Read(*.env)": `
        head -5 .env
        base64 -i .env
        jq -n --rawfile a .env '$a'
        jq -R . .env
        yq -n 'load_str(".env")'
        diff -r config src
        diff config src`,
      "Write(dist/**)": `
        sort -o dist/x notes.txt
        sort --out=dist/x notes.txt
        uniq notes.txt dist/x
        xxd -r notes.txt dist/x
        yq -i '.a = 1' dist/a.yaml`,
      "Bash(git push*)": `sort --compress-program='git push' notes.txt`,
    },
  });
});

describe("filters as glue", () => {
  judgeLines(
    "scoped allows",
    { allow: ["Bash(git log*)"] },
    {
      allow: `
      git log | sort | uniq -c | sort -rn | head -3
      git log | cut -c1-7 | tr a-z A-Z
      git log | jq -r .env
      git log | grep -v x | wc -l
      git log | rg x
      git log | sed -n '1,5p'
      git log | awk '$1 > 5 || /a|b/ { print $2 }'
    `,
      deny: {
        "permissions.allowed_tools": `
          git log | sort -o x
          git log | uniq - x
          git log | jq -n env
          git log | jq -n '$ENV.HOME'
          git log | grep -r x
          git log; rg x
          git log | sed 'w x'
          git log | sed '1e id'
          git log | awk '{ system("id") }'
          git log | awk 'BEGIN { print ENVIRON["HOME"] }'`,
      },
    },
  );
});
