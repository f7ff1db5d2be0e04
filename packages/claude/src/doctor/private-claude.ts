import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, dirname, join } from "node:path";
import type { DoctorContext } from "@personakit/core";
import { splitPath } from "@personakit/core/internal";
import { type Connection, connect } from "../code/connection.js";
import { createScratch } from "../code/scratch.js";
import type { Block, Fields } from "../code/wire.js";

const TIMEOUT_MS = 60_000;

/** A call that the scripted model makes. */
export interface ScriptedCall {
  readonly tool: string;
  readonly input: Fields;
}

/** A temporary home and project, in which Claude Code has no login and a scripted model. */
export interface PrivateClaude {
  readonly project: string;
  /** For whatever else is started in the project. */
  readonly env: Readonly<Record<string, string>>;
  /** Writes a file under `home/` or `project/`, and returns its path. */
  write(name: string, text: string): string;
  /** What `claude --version` prints. */
  version(): Promise<string>;
  /** Starts Claude Code, and asks it one thing that needs no model. */
  request<Reply>(subtype: string, args: readonly string[]): Promise<Reply>;
  /** Starts Claude Code, has the model make these calls, and gives what it is told about each. */
  call(calls: readonly ScriptedCall[], args: readonly string[]): Promise<string[]>;
}

/** Does some work with a Claude Code that sees none of the user's files, and then removes all that it left. */
export async function withPrivateClaude<Result>(
  executable: string,
  context: DoctorContext,
  work: (claude: PrivateClaude) => Promise<Result>,
): Promise<Result> {
  let script: readonly ScriptedCall[] = [];
  const server = createServer((request, response) => {
    request.resume().once("end", () => {
      if (!/^\/v1\/messages(?:\?|$)/.test(request.url ?? "")) return response.writeHead(404).end();
      reply(response, script);
      script = [];
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const scratch = createScratch(context);
  const project = dirname(scratch.write("project/README.md", ""));
  const home = dirname(scratch.write("home/.keep", ""));
  const env = {
    // A version manager's stand-in for `claude` needs its own folder.
    ...Object.fromEntries(
      Object.entries(context.env).filter(([key]) => /^(?:ASDF|MISE|NVM|VOLTA)_/.test(key)),
    ),
    PATH: splitPath(context).own.join(delimiter),
    HOME: home,
    TMPDIR: dirname(home),
    CLAUDE_CONFIG_DIR: join(home, ".claude"),
    XDG_STATE_HOME: join(home, "state"),
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "none",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    // Anything else that it would send ends at our server too.
    HTTPS_PROXY: url,
    HTTP_PROXY: url,
    NO_PROXY: "127.0.0.1",
  };

  async function session<Value>(
    args: readonly string[],
    talk: (claude: Connection) => Promise<Value>,
    onMessage: Parameters<typeof connect>[2]["onMessage"] = () => {},
  ): Promise<Value> {
    const program = { executable, args, env, settings: {}, launch: { cwd: project } };
    const claude = connect(program, scratch, {
      args: ["--strict-mcp-config", "--no-session-persistence"],
      onMessage,
      // Every call is approved, so that only what is on trial can stop it.
      onRequest: (request) => ({ behavior: "allow", updatedInput: (request as Fields).input }),
    });
    const timer = setTimeout(() => claude.close(true), TIMEOUT_MS);
    try {
      return await claude.during(talk(claude));
    } finally {
      clearTimeout(timer);
      await claude.close(true);
    }
  }

  try {
    return await work({
      project,
      env,
      write: scratch.write,
      version: () =>
        new Promise((resolve) => {
          const options = { cwd: project, env, timeout: TIMEOUT_MS };
          execFile(executable, ["--version"], options, (_, stdout) => resolve(stdout));
        }),
      request: (subtype, args) => session(args, (claude) => claude.request(subtype)),
      async call(calls, args) {
        script = calls;
        const blocks: Block[] = [];
        let finish = (): void => {};
        const talk = (claude: Connection) =>
          new Promise<void>((resolve) => {
            finish = resolve;
            claude.say("Persona check");
          });
        await session(args, talk, (message) => {
          if (message.type === "result") finish();
          if (message.type === "user" && Array.isArray(message.message.content))
            blocks.push(...message.message.content);
        });
        return calls.map((_, index) => {
          const { content = "" } = blocks.find((each) => each.tool_use_id === idOf(index)) ?? {};
          return typeof content === "string" ? content : JSON.stringify(content);
        });
      },
    });
  } finally {
    server.closeAllConnections();
    server.close();
    await scratch.remove();
  }
}

const idOf = (index: number) => `toolu_check_${index}`;

/** Streams one message of the Messages API: these calls, or with none the end of the turn. */
function reply(response: ServerResponse, calls: readonly ScriptedCall[]): void {
  const send = (type: string, data: Fields = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const uses = calls.map(({ tool, input }, index) => [
    { type: "tool_use", id: idOf(index), name: tool, input: {} },
    { type: "input_json_delta", partial_json: JSON.stringify(input) },
  ]);
  const end = [
    { type: "text", text: "" },
    { type: "text_delta", text: "Done." },
  ];
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: `msg_${calls.length}`, type: "message", role: "assistant", content: [] };
  response.writeHead(200, { "content-type": "text/event-stream" });
  send("message_start", { message: { ...message, model: "scripted", usage } });
  for (const [index, [block, delta]] of (uses.length > 0 ? uses : [end]).entries()) {
    send("content_block_start", { index, content_block: block });
    send("content_block_delta", { index, delta });
    send("content_block_stop", { index });
  }
  const reason = uses.length > 0 ? "tool_use" : "end_turn";
  send("message_delta", { delta: { stop_reason: reason }, usage });
  send("message_stop");
  response.end();
}
