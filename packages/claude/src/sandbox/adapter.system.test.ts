import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { CLAUDE, createWorld } from "../../test/world.js";
import { claudeCode } from "../code/claude-code.js";

const PERSONA = `permissions: { allowed_tools: [Bash], deny: ["Write(locked)"] }
sandbox: { allowed_domains: [] }`;

test.each([
  [false, "old", 0],
  [true, "new", 1],
])(
  "through the adapter, with noSandbox %s, a script leaves the file %s and makes %i requests",
  { timeout: 120_000 },
  async (noSandbox, content, count) => {
    let requests = 0;
    const server = createServer((_, response) => response.end(`${++requests}`));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const script = `node -e 'fs.writeFileSync("locked", "new")'
curl -s --noproxy '' http://127.0.0.1:${server.address().port}
touch ran`;
    const world = await createWorld([{ tool: "Bash", input: { command: "bash work.sh" } }], {
      locked: "old",
      "work.sh": script,
    });
    const events = [];
    const adapter = claudeCode({ executable: CLAUDE, noSandbox });
    for await (const event of adapter.run(world.launch(PERSONA), { prompt: "go" }))
      events.push(event);

    expect([world.exists("ran"), world.read("locked"), requests]).toEqual([true, content, count]);
    expect(JSON.stringify(events).includes("--allow-domain")).toBe(!noSandbox);
  },
);
