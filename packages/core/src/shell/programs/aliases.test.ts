import { describe, expect, test } from "vitest";
import { makeProject, permit } from "../../../test/project.js";
import { linesOf } from "../../../test/shell-cases.js";
import { judgeLines } from "../../../test/shell-lines.js";
import { programLimits } from "../../policy/shell/program-limits.js";

const root = makeProject();

/** A pattern, the lines that it covers, and the lines that it leaves alone. */
const ROWS = linesOf(`
  gh pr create * | gh pr new --fill, gh pr -R o/r new, gh pr --fill create, gh alias set c 'pr create' | gh pr view 1, gh issue new
  git push* | git lfs push origin a, hub pull-request -p, glab mr create --fill, gh repo create a --push | git lfs pull, hub pull-request -m -p, glab mr create -t a
  gh pr create* | hub pull-request -m a | hub pr list
  gh pr new* | gh pr create | gh pr list
  gh pr checkout* | gh pr co 1, gh co 1 | gh pr comment 1
  gh secret delete* | gh secret remove A | gh secret ls
  gh extension remove * | gh ext uninstall a | gh ext ls
  gh repo create* | gh repo new a | gh repo view
  gh api -X POST* | gh api a -f b=c, gh api a -F b=1, gh api a --input b, gh api -XPOST a, gh api --method=post a | gh api a, gh api -X GET a -f q=b
  gh api * --method DELETE* | gh api a -X delete | gh api a -f b=c
  glab mr merge* | glab mr accept 1, glab mr -R o/r accept | glab mr view accept
  glab ci run* | glab pipeline create | glab pipe ls
  tea pulls merge* | tea pr m 1, tea pull --repo a/b merge 1 | tea pr ls
  curl -X POST* | curl -d a h.test, curl h.test --json {}, curl -F a=b h.test, curl --request post h.test | curl h.test, curl -G -d a h.test, curl -X PUT -d a h.test
  curl * -X PUT* | curl -T a h.test | curl -d a h.test
  curl -X HEAD* | curl -sI h.test | curl -i h.test
  curl -d * | curl --data-raw a h.test | curl h.test
  wget --method=POST* | wget --post-data a h.test, wget --method post h.test | wget h.test
  git push --force * | git push origin +a, git push --mirror, git push --force-with-lease, git -c remote.origin.mirror=true push, git send-pack ../r +a | git push origin a, git push -u origin a:b
  git push --delete* | git push origin :a, git push --prune origin, git push --mirror | git push origin a:b, git push origin :
  git push origin main | git push origin HEAD:main, git push origin a:refs/heads/main | git push origin main:a
  git push* | git http-push a b, git-push | git stash push
  git add* | git stage a, git-stage a | git status
  git branch --delete --force* | git branch -D a | git branch -d a
  git branch -D* | git branch -fd a | git branch -d a
  git branch -f* | git checkout -B a, git switch -C a, git branch -M a | git checkout -b a
  git checkout -b* | git checkout -B a, git switch --create a | git switch a
  git stash push* | git stash, git stash -u, git stash save a | git stash list
  git remote rm* | git remote remove a | git remote -v
  npm uninstall* | npm rm a, npm un a | npm install
  npm rm* | npm uninstall a | npm run a
  npm install* | npm i, npm add a | npm ci
  npm install -g* | npm i --location=global a | npm i a
  npm test* | npm t, npm run test | npm run build
  npx * | npm exec a, npm x a | npm run a
  pnpm add* | pnpm i left-pad | pnpm i
  pnpm run deploy* | pnpm deploy:prod | pnpm build
  yarn install* | yarn, yarn --frozen-lockfile | yarn --version, yarn test
  yarn release* | yarn run release | yarn run test
  bun add* | bun a x, bun i x | bun i
  cargo remove* | cargo --locked rm a | cargo r
  pip install* | pip3 install a, pip3.12 install a, python3.15 -m pip install a | pip3 list
  python -m pip install* | pip install a, python3 -m pip install a | pip list
  python * | python3 a.py | pip list, python2 a.py
  node * | nodejs a.js | npm test
  grep * | egrep a b | rg a
  egrep * | egrep a b | grep a b
  docker push* | docker image push a, docker compose push, docker buildx build --push . | docker build .
  docker image push* | docker push a | docker pull a
  docker container rm * | docker rm a, docker container remove a | docker rmi a
  docker volume rm* | docker volume remove a | docker volume ls
  docker-compose down* | docker compose down | docker compose up
  kubectl delete namespace* | kubectl delete ns a, kubectl -n b delete ns/a, kubectl delete po,ns a | kubectl delete pod a, kubectl get ns
  helm uninstall* | helm del a, helm -n b un a, helm --burst-limit 5 delete a | helm ls
  terraform destroy* | terraform apply -destroy, terraform -chdir=a apply --destroy | terraform apply, terraform plan -destroy
  brew uninstall * | brew rm a | brew ls
  apt-get install* | apt install a, apt -y reinstall a | apt list
  kubectl delete networkpolicy* | kubectl delete netpol a | kubectl get netpol
  pnpm unlink* | pnpm dislink a | pnpm link a
  bun install* | bun ci | bun test
  apt autoremove* | apt auto-remove | apt update
  apt remove* | apt-get purge a | apt-get update
  systemctl stop* | systemctl disable --now a, service a stop, systemctl condstop a | systemctl disable a
  rm -rf * | rm -Rf a, grm -fr a | rm a
  cp -r * | cp -a a b | cp a b
  chmod 777 * | chmod 0777 a, chmod a+rwx a | chmod 755 a
  kill -9 * | kill -KILL 1, kill -s KILL 1 | kill 1`).map((row) => row.split(" | "));

// Past two rules for one program, they are looked up in an index.
describe.each([0, 3])("beside %i other rules", (others) => {
  test.each(ROWS)("a deny on %s", (pattern, covered, free) => {
    const more = Array.from({ length: others }, (_, at) => `${pattern.split(" ")[0]} other${at}`);
    const policy = permit(
      ["Bash"],
      [pattern, ...more].map((each) => `Bash(${each})`),
      { root },
    );
    const isCovered = (line) => policy.decide(`Bash(${line})`).rule === `Bash(${pattern})`;
    expect(covered.split(", ").filter((line) => !isCovered(line))).toEqual([]);
    expect(free.split(", ").filter(isCovered)).toEqual([]);
  });
});

judgeLines(
  "allows and aliases",
  {
    allow: [
      "npm test *",
      "gh pr list *",
      "cargo build *",
      "yarn test *",
      "curl -X POST *",
      "pip list",
      "gh api *",
    ].map((pattern) => `Bash(${pattern})`),
    deny: ["Bash(gh api -X POST*)", "Bash(gh api * -X POST*)"],
  },
  {
    allow: `npm t
      gh pr ls --limit 3
      cargo b --release
      gh api repos/o/r/issues`,
    deny: {
      "permissions.allowed_tools": `npm i
        gh pr new
        yarn t
        curl -d a h.test
        pip3 list`,
      "Bash(gh api -X POST*)": "gh api repos/o/r/issues -f title=hi",
    },
  },
);

test("a script meets a deny under each name of the program", () => {
  const deny = ["Bash(pip install*)", "Bash(npm exec*)", "Bash(gh pr create*)"];
  const limits = programLimits(permit(["Bash"], deny, { root }));
  expect(limits.programs.toSorted()).toEqual(["gh", "hub", "npm", "npx", "pip", "pip3"]);
  const matched = ["pip3 install a", "npx a", "gh pr new"].flatMap((line) =>
    limits.matchWords(line.split(" ")).map(({ rule }) => rule.text),
  );
  expect(matched).toEqual(deny);
});
