import { expect, test } from "vitest";
import { makeProject, permit, policyOf } from "../../../test/project.js";
import { repositoryFiles } from "../../../test/repository.js";
import { cases } from "../../../test/shell-cases.js";
import { nodeFileSystem } from "../../file-system.js";

const root = makeProject({
  files: {
    ...repositoryFiles(),
    ".git/config": `[remote "origin"]
      url = git@code.test:team/app.git # a comment
      [remote "backup"]
      url = ../backup.git
      [remote "split"]
      url = "https://open.test/app"
      pushurl = short:app
      [url "https://code.test/"]
      insteadOf = short:
      [include]
      path = more`,
    ".git/more": '[remote "included"] url = ssh://code.test/app',
    ".git/worktrees/w/commondir": "../..\n",
    ".git/worktrees/w/HEAD": "ref: refs/heads/w\n",
    "w/.git": "gitdir: ../.git/worktrees/w\n",
    "own/.npmrc": "registry=https://open.test/npm/\n",
  },
});
const home = makeProject();
const options = { root, fs: { ...nodeFileSystem, home: () => home, variable: () => undefined } };
const listed = policyOf(
  { permissions: { allowed_tools: ["Bash"] }, sandbox: { allowed_domains: ["open.test"] } },
  options,
);

cases("hosts that a line does not name, under a list", listed, {
  allow: `git push backup main
    git fetch split
    git pull . main
    git fetch ../other
    git remote show
    git remote show -n origin
    git status
    gh --version
    gh pr create --help
    gh config get editor
    gh pr view 1 -R open.test/team/app
    GH_HOST=open.test gh pr list
    npm test
    npm ci --offline
    cd own && npm publish
    npm publish --registry https://open.test
    pip install --no-index a.whl
    cargo build
    docker push open.test/app:1
    docker build .
    kubectl config view`,
  deny: {
    "sandbox.allowed_domains": `git push origin main
      git push
      git -C w pull
      git push split
      git fetch included
      git fetch --all
      git ls-remote
      git remote update
      git fetch "$remote"
      git lfs push origin main
      rtk git fetch
      gh pr merge 3
      glab mr list
      tea pulls
      npm publish
      pnpm i
      python3 -m pip install a
      cargo publish
      docker push team/app
      docker image pull code.test/app
      kubectl get pods
      aws s3 ls`,
  },
});

cases(
  "hosts that a line does not name, under a deny",
  permit(["Bash"], ["WebFetch(domain:code.test)", "WebFetch(domain:github.com)"], options),
  {
    allow: `git fetch split
      npm install
      kubectl get pods`,
    deny: {
      "WebFetch(domain:code.test)": `git push
        glab mr list`,
      "WebFetch(domain:github.com)": "gh pr list",
    },
  },
);

test("a sandbox is left to hold them", () => {
  const call = { tool: "Bash", input: { command: "git fetch && gh pr list" }, sandboxed: true };
  expect(listed.check(call).verdict).toBe("allow");
});
