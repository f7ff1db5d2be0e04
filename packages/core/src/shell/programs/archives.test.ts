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
    deny: `
      tar czf a.tgz config
      tar cf a.tar config --exclude='*.env'
      tar cf a.tar -C config .
      tar chf a.tar linked
      tar cf dist/a.tar src
      tar xf a.tar -C dist
      tar xf a.tar .env
      tar xf a.tar --to-command='git push'
      tar cf a.tar --checkpoint-action=exec='git push' src
      zip -r a.zip config
      zip -T -TT 'git push' a.zip notes.txt
      unzip a.zip -d dist
      gzip dist/keep.txt
      gunzip a.env.gz
      zcat -f .env
    `,
  });
});
