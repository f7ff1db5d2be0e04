import { describe } from "vitest";
import { judgeLines, judgeUnderDenies } from "../../../test/shell-lines.js";

describe("programs that change files", () => {
  judgeUnderDenies({
    allow: `
      cp notes.txt src
      cp -r src backup
      cp dist/keep.txt .
      mv notes.txt src/b.txt
      rm -rf src
      rm out
      rm -r linked
      mkdir -p src/a/b
      chmod +x src/a.ts
      touch -r dist/keep.txt notes.txt
      ln -s ../notes.txt src/notes
      ls -la config
      t=$(mktemp); echo x > "$t"
    `,
    deny: {
      "Write(dist/**)": `
        cp notes.txt out
        cp -t dist notes.txt
        cp --target=dist notes.txt
        cp -r src/. dist
        cp -l dist/keep.txt k
        mv dist old
        mv out o && touch o/x
        ln dist/keep.txt k
        ln -s dist d && touch d/x
        install -m 644 notes.txt dist
        rm -r out/
        chmod -x dist/keep.txt
        dd if=notes.txt of=dist/x
        split notes.txt dist/
        mktemp -p dist
        patch dist/keep.txt notes.txt`,
      "Write(*.env)": `
        cp -S .env notes.txt src/a.ts
        rm --rec config
        chmod -R 600 config
        echo x | tee -a .env`,
      "Read(*.env)": `
        mv config old
        dd if=.env`,
      "Bash(git push*)": `split --filter='git push' notes.txt`,
    },
  });
});

judgeLines(
  "a deny on reading alone",
  { deny: ["Read(*.env)"] },
  {
    allow: "cp -r src backup",
    deny: {
      "Read(*.env)": `
      cp -r config backup
      cp -rL linked backup
      ln -s .env e && cat e`,
    },
  },
);
