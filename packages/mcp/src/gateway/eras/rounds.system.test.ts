import { createInterface } from "node:readline";
import { expect, test, vi } from "vitest";
import { DESK_PERSONA, desk, deskCommand, deskGateway, pipes } from "../../../test/eras.js";
import { policyOf } from "../../../test/session.js";
import { serveStdio } from "../../index.js";

const META = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": { elicitation: { form: {} } },
};
const YES = { approval: { action: "accept", content: {} } };
const NAME = { who: { action: "accept", content: { name: "Ada" } } };

/** A modern client that sends whatever it is told to. */
function rawClient(kind = "2 default") {
  const d = desk();
  const gateway = deskGateway(d, deskCommand(kind, d.file));
  const { input, output } = pipes();
  serveStdio(gateway, { input, output });
  const answers = new Map();
  createInterface(output).on("line", (line) => answers.set(JSON.parse(line).id, JSON.parse(line)));
  let lastId = 0;
  const request = (method, params) => {
    const id = ++lastId;
    input.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    return vi.waitUntil(() => answers.get(id), { timeout: 30_000, interval: 5 });
  };
  const call = async (name, rest) =>
    (await request("tools/call", { name, arguments: {}, _meta: META, ...rest })).result;
  const become = (yaml) => gateway.setPersona({ policy: policyOf(yaml, d.root) });
  return { ...d, request, call, become };
}

const asks = (result) => Object.keys(result.inputRequests ?? {});

test("an approval holds once, and only for the call that it was asked about", async () => {
  const { call, effects } = rawClient();
  const { requestState } = await call("erase");
  for (const [name, carried] of [
    ["erase", { inputResponses: YES }],
    ["erase", { inputResponses: YES, requestState: "personakit:made-up" }],
    ["erase", { inputResponses: YES, requestState, arguments: { all: true } }],
    ["sign", { inputResponses: YES, requestState }],
  ]) {
    expect(asks(await call(name, carried))).toEqual(["approval"]);
  }
  expect((await call("purge", { inputResponses: YES, requestState })).isError).toBe(true);
  expect(effects()).toEqual([]);
  await call("erase", { inputResponses: YES, requestState });
  expect(asks(await call("erase", { inputResponses: YES, requestState }))).toEqual(["approval"]);
  expect(effects()).toEqual(["erase"]);
});

test("a declined approval cannot be answered again", async () => {
  const { call, effects } = rawClient();
  const { requestState } = await call("erase");
  const no = { approval: { action: "decline" } };
  expect((await call("erase", { inputResponses: no, requestState })).isError).toBe(true);
  expect(asks(await call("erase", { inputResponses: YES, requestState }))).toEqual(["approval"]);
  expect(effects()).toEqual([]);
});

test("a server's own state skips neither an ask nor a count", async () => {
  const { call, effects } = rawClient();
  const last = { inputResponses: NAME, requestState: '["Ada"]' };
  const { requestState } = await call("sign", last);
  expect(effects()).toEqual([]);
  await call("sign", { inputResponses: YES, requestState });
  const named = { inputResponses: NAME, requestState: (await call("greet")).requestState };
  await call("greet", named);
  await call("greet", named);
  expect((await call("greet", named)).content[0].text).toContain("max_calls");
  expect(effects()).toEqual(["sign Ada Ada", "greet Ada", "greet Ada"]);
});

test("each round is judged by the persona in force", async () => {
  const { call, become, effects } = rawClient();
  const [approval, question] = [await call("erase"), await call("greet")];
  become(DESK_PERSONA.replace("deny: [", "deny: [mcp__desk__erase, mcp__desk__greet, "));
  const erase = await call("erase", { inputResponses: YES, requestState: approval.requestState });
  const greet = await call("greet", { inputResponses: NAME, requestState: question.requestState });
  expect([erase.isError, greet.isError, effects()]).toEqual([true, true, []]);
});

test("a question that was left unanswered makes no later call count twice", async () => {
  const { call, become } = rawClient();
  await call("greet");
  become(DESK_PERSONA);
  const { requestState } = await call("greet");
  const { content } = await call("greet", { inputResponses: NAME, requestState });
  expect(content[0].text).toBe("greet Ada");
});

test("a legacy server's call waits for the round that answers it, and runs once", async () => {
  const { call, effects } = rawClient("1.x");
  const [first, second] = await Promise.all([call("greet"), call("greet")]);
  const answer = ({ inputRequests, requestState }, name) => ({
    requestState,
    inputResponses: { [asks({ inputRequests })[0]]: { action: "accept", content: { name } } },
  });
  await Promise.all([call("greet", answer(first, "Ada")), call("greet", answer(second, "Bea"))]);
  expect(effects().sort()).toEqual(["greet Ada", "greet Bea"]);
});

test("a request outside the revision gets the error that the revision gives it", async () => {
  const { request } = rawClient();
  const codeOf = async (method, _meta) => (await request(method, { _meta })).error?.code;
  const future = { ...META, "io.modelcontextprotocol/protocolVersion": "2099-01-01" };
  expect(await codeOf("tools/list", future)).toBe(-32022);
  expect(await codeOf("tools/list", META)).toBeUndefined();
  expect(await codeOf("tools/list", {})).toBe(-32602);
  expect(await codeOf("ping", META)).toBe(-32601);
  expect(await codeOf("initialize", META)).toBe(-32601);
});

test("a client that has only probed can still start a legacy session", async () => {
  const { request } = rawClient();
  const { result } = await request("server/discover", { _meta: META });
  expect(result.supportedVersions).toEqual(["2026-07-28"]);
  const hello = await request("initialize", { protocolVersion: "2025-06-18", capabilities: {} });
  expect(hello.result.protocolVersion).toBe("2025-06-18");
  expect((await request("tools/call", { name: "read" })).result.content[0].text).toBe("read");
});
