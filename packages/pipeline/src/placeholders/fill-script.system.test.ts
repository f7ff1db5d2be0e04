// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are shell scripts
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith } from "../../test/pipeline-files.js";
import { fillScript } from "./fill-script.js";
import { fillText } from "./syntax.js";

const input = `a  b * '; touch one; ' "; touch two; " $(touch three) \`touch four\` \\ $& {{ input }}\nEND\ntouch five`;
const fill = (script, values = { input }) => fillScript(script, values);

test.each([
  "printf %s {{ input }}",
  "printf %s '{{input}}'",
  'printf %s "{{ input }}"',
  "printf %s $'{{ input }}'",
  "x='{{ input }}'; printf %s \"$x\"",
  "# it's {{ input }}\nprintf %s {{ input }}",
  "printf %s \"$(printf %s '{{ input }}')\"",
  'printf %s "`printf %s {{ input }}`"',
  'printf %s "${unset_name:-{{ input }}}"',
  "cat <<END\n{{ input }}\nEND",
  "cat <<< {{ input }}",
  "sh -c 'printf %s \"$1\"' sh {{ input }}",
])("input stays text in %j", (script) => {
  const cwd = folderWith({ file: "" });
  const { text, env } = fill(script);
  const output = execFileSync("bash", ["-c", text], {
    cwd,
    env: { PATH: process.env.PATH, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  expect(String(output).trimEnd()).toBe(input);
  expect(readdirSync(cwd)).toEqual(["file"]);
});

test.each([
  "eval echo {{ input }}",
  "env bash -ec 'echo {{ input }}'",
  "sh <<END\necho {{ input }}\nEND",
  "cat <<'END'\n{{ input }}\nEND",
  "echo $(( {{ input }} + 1 ))",
  "for (( i = 0; i < {{ input }}; i++ )); do :; done",
  "[[ {{ input }} -gt 1 ]]",
  "list[{{ input }}]=1",
  "echo \\{{ input }}",
  "echo '{{ input }}",
])("refuses %j", (script) => {
  expect(() => fill(script)).toThrow(/cannot be/);
});

test("only a project's commands are code", () => {
  const values = { "project.test_command": "make test", "project.language": "go" };
  expect(fill("{{ project.test_command }} {{ project.language }}", values)).toEqual({
    text: 'make test "${PERSONA_VALUE_0}"',
    env: { PERSONA_VALUE_0: "go" },
  });
});

test("a prompt is filled once, and unknown names stay", () => {
  const text = fillText("{{ input }}|{{ project.x }}|{{ constructor }}", { input });
  expect(text).toBe(`${input}||{{ constructor }}`);
});
