import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { compare, perProcess } from "../measure.mjs";
import { cli, fixture, temporaryProject } from "../setup.mjs";

const from = (path, name) => createRequire(path).resolve(`${name}/package.json`);
const wrapper = from(
  new URL("../../packages/claude/", import.meta.url),
  "@anthropic-ai/claude-code",
);
const bin = dirname(from(wrapper, `@anthropic-ai/claude-code-${process.platform}-${process.arch}`));

const TURNS = {
  "a reply": { prompt: "Hello", expect: /^replied/ },
  "a command": { prompt: "RUN echo ran", expect: /^replied ran/ },
};

export default async function launch() {
  const model = spawn(process.execPath, [fixture("scripted-model.mjs")]);
  process.once("exit", () => model.kill());
  const [port] = await once(model.stdout, "data");
  const env = {
    PATH: `${bin}:/usr/bin:/bin`,
    HOME: temporaryProject([]),
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${Number(port)}`,
    ANTHROPIC_API_KEY: "dummy-key",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  const rows = [];
  for (const size of [100, 200_000]) {
    const cwd = temporaryProject(
      Array.from({ length: size }, (_, at) => `src/${at % 50}/${Math.floor(at / 2000)}/${at}.ts`),
    );
    const commit =
      "git init -q; git add -A; git -c user.name=B -c user.email=b@b -c gc.auto=0 commit -qm a";
    execFileSync("sh", ["-ec", commit], { cwd, env });
    for (const [name, { prompt, expect }] of Object.entries(TURNS)) {
      const options = { cwd, env, expect, stdio: ["ignore", "pipe", "pipe"] };
      const bare = ["-p", prompt, "--allowedTools=Bash", "--permission-mode=default"];
      const times = await compare(
        {
          ours: perProcess([cli, "run", "implementer", "-p", prompt], options),
          peer: perProcess(bare, { ...options, program: join(bin, "claude") }),
        },
        { rounds: 11, warmUp: 2 },
      );
      const files = size.toLocaleString("en-US");
      rows.push({
        name: `persona run implementer, ${name}, ${files} files`,
        ...times,
        peerName: "claude -p",
        atMost: 2,
      });
    }
  }
  model.kill();
  return rows;
}
