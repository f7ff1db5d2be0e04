import { describe } from "vitest";
import { judgeUnderDenies } from "../../../test/shell-lines.js";

describe("archives", () => {
  judgeUnderDenies({
    allow: `
      tar czf a.tgz src
      tar -czf a.tgz --exclude='*.env' config
      tar -cf a.tar -C src .
      tar tf a.tar
      tar xf a.tar -C src
      zip -r a.zip config -x '*.md' '*.env'
      unzip -l a.zip
      gzip -c dist/keep.txt
    `,
    deny: {
      "Read(*.env)": `
        tar czf a.tgz config
        tar cf a.tar config --exclude='*.env'
        tar cf a.tar -C config .
        tar chf a.tar linked
        zip -r a.zip config
        zcat -f .env`,
      "Write(dist/**)": `
        tar cf dist/a.tar src
        tar xf a.tar -C dist
        unzip a.zip -d dist
        gzip dist/keep.txt`,
      "Write(*.env)": `
        tar xf a.tar .env
        gunzip a.env.gz`,
      "Bash(git push*)": `
        tar xf a.tar --to-command='git push'
        tar cf a.tar --checkpoint-action=exec='git push' src
        zip -T -TT 'git push' a.zip notes.txt`,
    },
  });
});
