import { describe } from "vitest";
import { judgeLines, judgeUnderDenies } from "../../../test/shell-lines.js";

describe("find under denies", () => {
  judgeUnderDenies({
    allow: String.raw`
      find . -name '*.pyc' -delete
      find . -name '*.env'
      find . -name '*.ts' -exec cat {} +
      find . -type f ! -name '*.env' -exec grep x {} +
      find . \( -name '*.ts' -o -name '*.json' \) | xargs wc -l
      find config -maxdepth 0 -type f -exec cat {} +
      find app src -path app -prune -o -type f -exec cat {} +
      find linked -type f -exec cat {} +
    `,
    deny: {
      "Read(*.env)": String.raw`
        find . -name '*.env' -exec cat {} +
        find . -iname 'PROD.*' | xargs cat
        find . -name '*.ts' -o -exec cat {} \;
        find . -name config -exec grep -r x {} +
        find -L linked -type f -exec cat {} +`,
      "Write(*.env)": `
        find . -mtime -1 -delete
        find . -delete -name '*.pyc'
        find app src -path app -prune -o -type f -delete`,
      "Write(dist/**)": `
        find . -name '[j-l]eep.*' -delete
        find . -name dist -exec rm -rf {} +
        find . -fprint dist/x`,
      "Bash(git push*)": String.raw`find . -exec git push \;`,
    },
  });
});

describe("find under a scoped allow", () => {
  judgeLines(
    "scoped allows",
    { allow: ["Read", "Bash(find *)"] },
    {
      allow: `
      find . -name -delete
      find src -type f -newer notes.txt | head
    `,
      deny: {
        "no Write allow": `
          find src -delete
          find src -fls x`,
        "Bash(find *)": `
          find src -exec cat {} +
          find src $(echo -delete)`,
      },
    },
  );
});
