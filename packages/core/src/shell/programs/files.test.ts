import { describe } from "vitest";
import { judgeUnderDenies } from "../../../test/shell-lines.js";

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
    deny: `
      cp notes.txt out
      cp -t dist notes.txt
      cp --target=dist notes.txt
      cp -r src/. dist
      cp -r config backup
      cp -rL linked backup
      cp -S .env notes.txt src/a.ts
      cp -l dist/keep.txt k
      mv dist old
      mv config old
      mv out o && touch o/x
      ln dist/keep.txt k
      ln -s .env e && cat e
      ln -s dist d && touch d/x
      install -m 644 notes.txt dist
      rm --rec config
      rm -r out/
      chmod -x dist/keep.txt
      chmod -R 600 config
      dd if=.env
      dd if=notes.txt of=dist/x
      echo x | tee -a .env
      split --filter='git push' notes.txt
      split notes.txt dist/
      mktemp -p dist
      patch dist/keep.txt notes.txt
    `,
  });
});
