import { makeProject } from "../../test/project.js";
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
