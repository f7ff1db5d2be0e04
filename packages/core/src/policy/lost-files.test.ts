import { expect, test } from "vitest";
import { makeProject, permit } from "../../test/project.js";
import { repositoryFiles } from "../../test/repository.js";
import { judgeLines } from "../../test/shell-lines.js";

const secrets = `.env .env.example api/.env old/.env.example node_modules/a/.env dist/.env
  web/node_modules/a/.env keys/a.pem src/a.ts`.split(/\s+/);
const root = makeProject({
  files: {
    ...repositoryFiles(),
    ...Object.fromEntries(secrets.map((path) => [path, "text\n"])),
    ".gitignore": ".env\nnode_modules\ndist\n",
  },
});
const deny = [{ rule: "Read(**/.env*)", except: ["./.env.example"] }, "Read(keys/**)"];

judgeLines(
  "destroying a file that may not be read",
  { root, deny },
  {
    allow: `rm -rf node_modules dist web old src
      rm -f src/.env
      cp .env.example src/.env
      cp -n .env.example .env
      echo A=1 > .env.local
      echo A=1 >> .env
      echo A=1 | tee -a .env
      touch .env
      chmod 600 .env
      git clean -fd
      git clean -ndx
      git clean -fdx -e .env
      git clean -fdx web src
      git checkout -- .
      find . -name '*.ts' -delete`,
    deny: {
      "Read(**/.env*)": `rm .env
        unlink .env
        : > .env
        echo A=1 | tee .env
        truncate -s 0 .env
        shred .env
        dd if=src/a.ts of=.env
        mv src/a.ts .env
        cp .env.example .env
        ln -sf src/a.ts .env
        rm -r api
        rtk rm .env
        find api -type f -delete
        find api -type f -exec rm {} +
        rsync -a --delete src/ api/
        git clean -fdx
        git clean -fX api`,
      "Read(keys/**)": "rm -rf keys",
    },
  },
);

judgeLines(
  "an allow that names the file",
  { root, deny, allow: ["Bash", "Write(**)", "Write(api/.env)"] },
  { allow: "rm api/.env", deny: { "Read(**/.env*)": "rm .env" } },
);

const patch = (header) => ({ input: `*** Begin Patch\n*** ${header}\n*** End Patch` });

test.each([
  ["Write", (path) => ({ file_path: path })],
  ["mcp__files__write_file", (path) => ({ path })],
  ["mcp__files__move_file", (path) => ({ source: "src/a.ts", destination: path })],
  ["apply_patch", (path) => patch(`Add File: ${path}`)],
  ["apply_patch", (path) => patch(`Delete File: ${path}`)],
  ["apply_patch", (path) => patch(`Update File: src/a.ts\n*** Move to: ${path}`)],
])("%s destroys such a file only under an allow that names it", (tool, inputFor) => {
  const policy = permit([tool, "Write(**)", "Write(api/.env)"], deny, { root });
  const verdictOn = (path) => policy.check({ tool, input: inputFor(path) }).verdict;
  expect([".env", ".env.local", "api/.env"].map(verdictOn)).toEqual(["deny", "allow", "allow"]);
});
