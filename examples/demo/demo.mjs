// Puts reader.md in front of the reference filesystem server, then reads and writes through it.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { step } from "./step.mjs";

const locate = (specifier) => fileURLToPath(import.meta.resolve(specifier));
const cli = locate("../../apps/cli/dist/main.js");
const persona = locate("./reader.md");
const server = locate("@modelcontextprotocol/server-filesystem/dist/index.js");

const NOTE = "The release is on Friday.";
const project = realpathSync(mkdtempSync(join(tmpdir(), "personakit-demo-")));
const notes = join(project, "notes.txt");
const client = new Client({ name: "demo", version: "1.0.0" });

async function call(name, input) {
  const { isError, content } = await client.callTool({ name, arguments: input });
  const { text } = content[0];
  step(`${name} ${JSON.stringify(input)}`, `${isError ? "refused" : "served"}: ${text}`);
  return { isError, text };
}

try {
  writeFileSync(notes, NOTE);
  step("The persona, reader.md", readFileSync(persona, "utf8"));

  step("The gateway", "persona mcp reader.md --name fs -- mcp-server-filesystem .");
  const gateway = [cli, "mcp", persona, "--name", "fs", "--root", project, "--no-log"];
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [...gateway, "--", process.execPath, server, "."],
      cwd: project,
    }),
  );

  const offered = (await client.listTools()).tools.map(({ name }) => name);
  step("Tools offered to the model", offered.join("\n"));
  assert.ok(!offered.includes("write_file"), "write_file should be hidden");

  const read = await call("read_text_file", { path: "notes.txt" });
  assert.equal(read.text, NOTE, "the read should be served");

  const write = await call("write_file", { path: "notes.txt", content: "Cancelled." });
  assert.ok(write.isError, "the write should be refused");
  assert.ok(write.text.includes("denied by Write"), "the refusal should name its rule");
  assert.equal(readFileSync(notes, "utf8"), NOTE, "notes.txt should be unchanged");

  console.log("The read was served, the write was refused, and notes.txt is unchanged.");
} catch (error) {
  console.error(`The demo failed: ${error.message}`);
  process.exitCode = 1;
} finally {
  await client.close();
  rmSync(project, { recursive: true });
}
