import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { makeProject } from "../../../../test/project.js";
import { parseCommand } from "../parse-arguments.js";
import { GIT } from "./index.js";

const cwd = makeProject();
execFileSync("git", ["init", "-q"], { cwd });

// Taking a flag for an option with a value would hide the next word from every rule.
it.each(
  `add am apply blame branch cat-file checkout cherry-pick clean clone commit config describe fetch
  format-patch grep init ls-files ls-remote merge mv pull push rebase reset restore rm switch tag`.split(
    /\s+/,
  ),
)("no flag of git %s swallows the next word", (command) => {
  const real = execFileSync("git", [command, "--git-completion-helper-all"], {
    cwd,
    encoding: "utf8",
  });
  const flags = real.split(/\s+/).filter((option) => /^--[\w-]+$/.test(option));
  const swallowing = flags.filter(
    (flag) => !parseCommand(GIT.git, "git", [command, flag, "next"])[1].operands.includes("next"),
  );
  expect(flags.length).toBeGreaterThan(2);
  // Git lists a few options without their `=`. Given last, they fail for want of a value.
  for (const flag of swallowing) {
    expect(() => execFileSync("git", [command, flag], { cwd, stdio: "pipe" }), flag).toThrow(
      /requires a value|malformed object name/,
    );
  }
});
