import { expect, test } from "vitest";
import { makeProject, permit, policyOf } from "../../../test/project.js";
import { cases } from "../../../test/shell-cases.js";
import { judgeLines } from "../../../test/shell-lines.js";

judgeLines(
  "a program that is not in the table",
  {
    deny: [
      ...["git push*", "sudo *", "deployctl drop *", "mkfs*", "reboot"].map(
        (each) => `Bash(${each})`,
      ),
      "Read(.env)",
      "Write(dist/**)",
    ],
  },
  {
    allow: `echo git push
      man git push
      tldr git push
      which sudo
      type sudo
      apt-get install sudo
      apk add sudo
      brew info git push
      somepm install -y sudo curl
      usermod -aG sudo sam
      sometool --group sudo
      sometool --target sudo -j4
      sometool help git push
      sometool completion bash
      sometool create "git push docs"
      sometool --title "git push docs"
      sometool "git push is slow on large trees"
      sometool --why "sudo is needed"
      sometool 'unclosed "quote; git'
      sometool "$anything" --x "$more"
      sometool install src dist
      sqlite3 app.db 'select a from b where c > dist/x'
      grep -r "git push" src
      gh pr create --body "run git push"
      gh search issues git push
      docker logs sudo
      python x.py --message "sudo is needed"
      npm test -- -t "git push"
      npm run test:unit -- "git push"
      npx vitest run "git push"
      rtk git status
      make commit MSG='git push docs'
      sometool test sudo
      sometool ready sudo
      cargo nextest run sudo
      sometool "$file" status
      sometool -p 'explain git push'
      rtk git commit -m "git push docs"
      rtk echo git push
      rtk grep -e "git push" src/a.ts
      rtk ls sudo
      mise exec -- rg "git push" src
      mise run test
      xcrun --find sudo`,
    deny: {
      "Bash(git push*)": `rtk git push
        mise exec -- git push
        mise exec node python -- git push
        direnv exec . git push
        op run --env-file=app.conf -- git -C src push
        nix develop -c git push
        ./scripts/retry.sh 3 git push
        ./scripts/step.sh update git push
        bash retry.sh 3 git push
        python3 tools/retry.py --times 3 git push
        node retry.js git push
        npm run retry -- git push
        npx dotenv -e ci.conf -- git push
        rtk chronic2 --quiet /usr/bin/git push origin
        sometool env A=1 timeout 5 other git push
        sometool sh -c 'cd src && other git push'
        sometool git "$verb"
        rtk $GIT push
        sometool search git push
        hub push
        newgrp docker <<< 'git push'
        sometool --run 'git push'
        sometool --run='git push origin in'
        sometool 'npm test && git push'
        sometool 'rtk git push'
        sometool -c "git push $remote"
        tmux send-keys -t 0 'git push' Enter
        tmux new-session -d 'git push'
        cargo watch -s 'git push'
        gh codespace ssh -- git push
        poetry self run git push
        go run ./wrap git push
        cargo run -- git push
        make in-container CMD='git push'
        kubectl exec web -- git push
        git bisect run rtk git push`,
      "Bash(sudo *)": `rtk sudo make install
        rtk test sudo make
        sudoedit hosts
        sometool --quiet sudo make`,
      "Bash(deployctl drop *)": `rtk deployctl drop all
        rtk deployctl --yes drop all
        sometool 'deployctl drop all'
        sometool nohup other deployctl drop all`,
      "Bash(mkfs*)": "rtk mkfs.ext4 disk.img",
      "Bash(reboot)": `rtk reboot
        sometool --exec=reboot`,
      "Read(.env)": `rtk cat .env
        rtk grep -r KEY .
        f=.env; rtk cat $f
        sometool --run 'cat .env | wc -l'`,
      "Write(dist/**)": `rtk rm -r dist
        mise exec -- install notes.txt dist/a
        sometool 'echo a > dist/a'
        sometool --cmd 'echo a > dist/a'`,
    },
  },
);

judgeLines(
  "unknown code behind an unknown program",
  { deny: ["Bash(git push*)", "Bash(eval *)"] },
  { allow: "sometool eval cases.yaml", deny: { "unknown code": `sometool sh -c "$script"` } },
);

cases(
  "hosts behind an unknown program",
  policyOf({ permissions: { allowed_tools: ["Bash"] }, sandbox: { allowed_domains: ["a.test"] } }),
  {
    allow: `rtk curl https://a.test/x
      cachectl ping hello
      sometool host list
      sometool open https://b.test`,
    deny: {
      "sandbox.allowed_domains": `rtk curl b.test
        rtk ssh box
        rtk ping b.test
        sometool --run 'wget https://b.test'`,
    },
  },
);

judgeLines(
  "allows and unknown programs",
  { allow: ["Bash(git log *)", "Bash(mise *)"] },
  {
    allow: `mise exec -- git status
      mise run touch notes.txt`,
    deny: {
      "permissions.allowed_tools": `rtk git log
        sometool --run 'git log'
        mise x -c 'rtk() { :; }'; rtk git log`,
    },
  },
);

test("an ask holds behind an unknown program", () => {
  const policy = policyOf({ permissions: { allowed_tools: ["Bash"], ask: ["Bash(git push*)"] } });
  expect(policy.verdict("Bash(rtk git push)")).toBe("ask");
});

test("a long chain of wrappers is followed to its end", () => {
  const policy = permit(["Bash"], ["Bash(git push*)"], { root: makeProject() });
  const chain = "sometool -- nohup ".repeat(20);
  const verdicts = ["ls", "git push"].map((end) => policy.verdict(`Bash(${chain}${end})`));
  expect(verdicts).toEqual(["allow", "deny"]);
});

test("a command is found after thousands of arguments, and they are no reason to refuse", () => {
  const policy = permit(["Bash"], ["Bash(git push*)"], { root: makeProject() });
  const many = `sometool ${"-a cat word ".repeat(3000)}`;
  const verdict = (command) => policy.check({ tool: "Bash", input: { command } }).verdict;
  expect([verdict(many), verdict(`${many} -- git push`)]).toEqual(["allow", "deny"]);
});
