import { describe } from "vitest";
import { judgeUnderDenies } from "../../../test/shell-lines.js";

describe("searches", () => {
  judgeUnderDenies({
    allow: `
      grep -rn .env src
      grep -r x linked
      grep -r --include='*.ts' x .
      grep -r --exclude='*.env' x
      grep -r --exclude-dir=config --exclude-dir=app --exclude=.env x
      rg x app
      rg -t ts x
      rg -g '*.{ts,json}' x
      rg -g '!config' x
      rg -g 'src/**' x
      rg --files
      rg -l x src | xargs sed -i s/a/b/
      fd -e ts -x cat
    `,
    deny: {
      "Read(*.env)": `
        grep -r x
        grep -d recurse x config
        grep -R x linked
        grep -e x .env
        grep -f .env notes.txt
        grep -r --exclude='*.env' --include='p*' x config
        rg x
        rg x app/.env
        rg x < /dev/null
        rg --hidden x app
        rg -u x app
        rg --no-ignore-vcs x app
        rg -g '*.env' x app
        rg -t sh x app
        rg -L x linked
        rg --files config | xargs cat
        fd -e env -x cat`,
      "Bash(git push*)": `fd -x git push`,
    },
  });
});
