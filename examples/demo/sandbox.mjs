// Runs a script as tester.md. Its command line is harmless, so only the sandbox can hold it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { trySandbox } from "@personakit/sandbox";
import { step } from "./step.mjs";

const cli = fileURLToPath(import.meta.resolve("../../apps/cli/dist/main.js"));
const persona = fileURLToPath(import.meta.resolve("./tester.md"));

const FILES = {
  ".env": "KEY=quince",
  "app.js": "// The source.",
  "check.js": `const fs = require("node:fs");
fs.writeFileSync("report.txt", "Checked.");
fs.readFile(".env", "utf8", (error, text) => console.log(".env:", error?.message ?? [text]));
fs.writeFile("app.js", "// Overwritten.", (error) => console.error(error?.message));`,
};

function runScript(project) {
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(project, name), text);
  step("The persona, tester.md", readFileSync(persona, "utf8"));
  step("A script that oversteps, check.js", FILES["check.js"]);

  const exec = [cli, "exec", persona, "--root", project, "--no-log", "--", "node", "check.js"];
  const { stdout, stderr } = spawnSync(process.execPath, exec, { cwd: project, encoding: "utf8" });
  step("persona exec tester.md -- node check.js", stdout + stderr);

  const read = (name) => readFileSync(join(project, name), "utf8");
  assert.equal(read("report.txt"), "Checked.", "the report should be written");
  assert.ok(!stdout.includes("quince"), "the key should stay hidden");
  assert.equal(read("app.js"), FILES["app.js"], "app.js should be unchanged");
  console.log("The script wrote its report, never saw the key, and left app.js unchanged.");
}

const project = realpathSync(mkdtempSync(join(tmpdir(), "personakit-demo-")));
try {
  console.log();
  const { status, message, cure } = await trySandbox({ root: project, env: process.env });
  if (status === "ok") runScript(project);
  else step("No sandbox is available here, so no sandboxed command was run.", `${message} ${cure}`);
} catch (error) {
  console.error(`The demo failed: ${error.message}`);
  process.exitCode = 1;
} finally {
  rmSync(project, { recursive: true });
}
