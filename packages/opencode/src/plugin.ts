import { CALLER_SERVER, type HookChannel } from "@personakit/host-kit";

/** The agent that a launch runs as. Only the plugin defines it, so without the plugin nothing runs. */
export const AGENT = "personakit";

/** Keeps the caller's tools apart from OpenCode's own. */
export const CALLER_PREFIX = `${CALLER_SERVER}__`;

/** A shorter value could be in another variable by chance. */
const SHORTEST_KEY = 8;

/** The source of the plugin that runs inside OpenCode. It decides nothing, and asks this process. */
export const pluginSource = ({ port, key }: HookChannel): string => `
import { connect } from "node:net";
import { setTimeout } from "node:timers/promises";

const AGENT = ${JSON.stringify(AGENT)};

const send = (event) =>
  new Promise((resolve, reject) => {
    let text = "";
    connect(${port}, "127.0.0.1")
      .setNoDelay()
      .setEncoding("utf8")
      .on("data", (piece) => (text += piece))
      .on("error", () => {})
      .on("close", () =>
        text.endsWith("\\0")
          ? resolve(JSON.parse(text.slice(0, -1)))
          : reject(new Error("The persona did not answer.")),
      )
      .write(${JSON.stringify(`${key}:`)} + JSON.stringify(event) + "\\0");
  });

async function until(isMet, limitMs) {
  for (const end = Date.now() + limitMs; Date.now() < end && !(await isMet()); ) await setTimeout(20);
}

export default {
  id: AGENT,
  async setup(ctx) {
    async function ask(hook, fields) {
      const answer = await send({ hook, cwd: ctx.location.directory, ...fields });
      if (answer.refusal) throw new Error(answer.refusal);
      return answer;
    }
    const idOf = (sessionID, { messageID, id } = {}) => [sessionID, messageID, id].join(" ");
    const listServers = async () => (await ctx.mcp.list()).data;
    const listTools = async () =>
      (await ctx.tool.list()).map(({ id, name, options }) => ({ id, name, server: options?.namespace }));
    const { agent, callerTools } = await ask("start");

    // The user's own providers take their keys from variables of any name.
    let keysNamed;
    async function nameKeys() {
      const [providers, integrations] = await Promise.all([ctx.provider.list(), ctx.integration.list()]);
      const keys = providers.data
        .flatMap(({ settings, headers = {} }) => [settings?.apiKey, ...Object.values(headers)])
        .map((value = "") => String(value).replace(/^(?:Bearer|Basic) /i, ""))
        .filter((key) => key.length >= ${SHORTEST_KEY});
      const own = providers.data.filter((each) => !each.integrationID).map(({ id }) => id);
      const listed = integrations.data
        .filter(({ id }) => own.includes(id))
        .flatMap(({ methods }) => methods.flatMap(({ names = [] }) => names));
      const holders = Object.keys(process.env).filter((name) => keys.includes(process.env[name]));
      await ask("keys", { names: [...listed, ...holders] });
    }

    await ctx.tool.hook("execute.before", async (call) => {
      const tool = (await listTools()).find(({ id }) => id === call.tool) ?? { id: call.tool };
      const { sessionID, messageID, input } = call;
      const id = idOf(sessionID, call);
      await (keysNamed ??= nameKeys());
      const answer = await ask("call", { id, sessionID, messageID, tool, input });
      const source = { type: "tool", messageID, id: call.id };
      if (answer.askFirst)
        await ctx.permission.assert({ sessionID, agent: call.agent, source, ...answer.askFirst });
      call.input = answer.input;
    });
    await ctx.tool.hook("execute.after", async (call) => {
      const found = call.tool === "grep" ? call.result?.output : undefined;
      const { result } = await ask("result", { id: idOf(call.sessionID, call), found });
      if (result) call.result = result;
    });
    await ctx.permission.hook("evaluate", async (request) => {
      const { action, resources, effect } = request;
      const id = idOf(request.sessionID, request.source);
      Object.assign(request, await ask("permission", { id, action, resources, effect }));
    });
    await ctx.shell.hook("create.before", async (shell) => {
      await (keysNamed ??= nameKeys());
      Object.assign(shell.env, await ask("shell", { command: shell.command, workdir: shell.cwd }));
    });

    // OpenCode does not wait for MCP servers, so the first request would lack their tools.
    async function waitForServers() {
      const named = async (status) => (await listServers()).filter((each) => each.status.status === status);
      await until(async () => (await named("pending")).length === 0, 30_000);
      const connected = (await named("connected")).map(({ name }) => name.replace(/[^\\w-]/g, "_"));
      const hasTools = (tools) => connected.every((name) => tools.some(({ server }) => server === name));
      await until(async () => hasTools(await listTools()), 2000);
    }

    let serversReady;
    const copied = new Set();
    await ctx.session.hook("prompt", async ({ sessionID, prompt }) => {
      await (serversReady ??= waitForServers());
      const session = await ctx.session.get({ sessionID });
      const skills = (await ctx.skill.list()).data.map(({ id, path }) => ({ id, path }));
      const files = (prompt.files ?? []).map(({ uri }) => uri).filter((uri) => /^file:/i.test(uri));
      const isSubagent = Boolean(session.parentID);
      const { detached, notes, hidden, model } = await ask("prompt", { sessionID, skills, files });
      prompt.files = prompt.files?.filter(({ uri }) => !detached.includes(uri));
      prompt.text = [prompt.text, ...notes].join("\\n\\n");
      if (hidden.length > 0) await ctx.skill.transform((editor) => hidden.forEach((id) => editor.remove(id)));
      if (!isSubagent || session.agent.startsWith(AGENT)) return;
      // OpenCode's own service resumes work that was cut off. It will lack this copy, and so cannot.
      const id = AGENT + "-" + session.agent;
      if (!copied.has(id)) {
        const { data } = await ctx.agent.get({ agentID: session.agent });
        const { name, system, steps, permissions } = data;
        const copy = { name, system, steps, mode: "subagent", hidden: true };
        await ctx.agent.transform((editor) =>
          editor.update(id, (each) => Object.assign(each, copy, { permissions: [...permissions] })),
        );
        copied.add(id);
      }
      await ctx.session.switchAgent({ sessionID, agent: id });
      if (model) await ctx.session.switchModel({ sessionID, model });
    });

    // After a read, OpenCode adds each AGENTS.md above the file, and asks no hook.
    const inlinedBy = ({ role, content }) =>
      (role === "user" ? content : [])
        .filter(({ text }) => text?.startsWith("Instructions from: "))
        .flatMap(({ text }) => [...text.matchAll(/^Instructions from: (.*)$/gm)].map(([, path]) => path));
    for (const kind of ["context", "compaction", "generate"]) {
      await ctx.session.hook(kind, async (request) => {
        const { sessionID, model, messages } = request;
        const answer = await ask("request", {
          ...{ kind, sessionID, model, agent: request.agent },
          tools: await listTools(),
          servers: (await listServers()).map(({ name }) => name),
          inlined: messages.flatMap(inlinedBy),
        });
        if (answer.stop) {
          ctx.session.interrupt({ sessionID }).catch(() => {});
          throw new Error(answer.stop);
        }
        for (const id of Object.keys(request.tools))
          if (!answer.offered.includes(id)) delete request.tools[id];
        request.messages = messages.filter((each) =>
          inlinedBy(each).every((path) => !answer.withheld.includes(path)),
        );
        // Commands have a /tmp of their own, which lacks that folder.
        request.system = request.system.map((part) => ({
          ...part,
          text: part.text.replace(/^ *Prefer .* over generic system temporary .*\\n/m, ""),
        }));
        const parts = (texts) => texts.filter(Boolean).map((text) => ({ type: "text", text }));
        if (answer.replacement !== undefined) request.system.splice(0, 1, ...parts([answer.replacement]));
        request.system.push(...parts(answer.additions));
        Object.assign(request.options, answer.options);
      });
    }

    await ctx.tool.transform((editor) => {
      for (const { name, description, inputSchema } of callerTools) {
        const execute = async (input) => ({ content: (await ask("callerTool", { name, input })).text });
        const options = { codemode: false };
        editor.add({ name: ${JSON.stringify(CALLER_PREFIX)} + name, description, input: inputSchema, options, execute });
      }
    });
    await ctx.agent.transform((editor) =>
      editor.update(AGENT, (each) => {
        Object.assign(each, agent);
        each.permissions.push({ action: "question", resource: "*", effect: "allow" });
      }),
    );
    await ask("ready");
  },
};
`;
