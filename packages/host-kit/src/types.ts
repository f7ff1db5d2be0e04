import type {
  Adapter,
  CallerTool,
  Compiled,
  Diagnostic,
  Guard,
  HostFacts,
  Launch,
  ReportOptions,
  ToolCall,
  ToolTable,
} from "@personakit/core";
import type { Sandbox } from "@personakit/sandbox";
import type { ToolResult } from "./caller-tools.js";
import type { HostProgram } from "./find-program.js";
import type { HostProcess, Place, StartOptions } from "./host-process.js";
import type { LaunchFolder } from "./launch-folder.js";
import type { Fields } from "./relay.js";
import type { SandboxOptions } from "./sandbox-options.js";

/** The user's options for any host. */
export interface HostOptions extends SandboxOptions {
  /** The path of the host's program. Defaults to the one on PATH, outside the project. */
  readonly executable?: string | undefined;
}

/** All that is particular to one command-line agent. */
export interface HostDefinition
  extends Pick<Adapter, "name" | "protect" | "loginVariables" | "appendsPrompt" | "export">,
    Pick<ReportOptions, "hold" | "turns"> {
  readonly program: HostProgram;
  /** Each built-in tool. One that is missing here is refused, unless the persona allows it by name. */
  readonly tools: ToolTable;
  /** Warnings of settings that the host cannot take. It may throw to refuse the launch. */
  check?(launch: Launch, program: string): Compiled["diagnostics"];
  /** Answers one prompt, and resolves when the host has. */
  run?(session: HostSession, turn: HostTurn): Promise<void>;
  /** Opens the host's own interface with `session.openTerminal`. */
  open?(session: HostSession): Promise<number>;
  /** In its own interface the host keeps its approval prompts, and can be made to show one for an `ask`. */
  readonly asksInTerminal?: boolean;
}

/** The guard's word on a call, in the host's shape. */
export type HookAnswer =
  | { readonly verdict: "deny"; readonly reason: string }
  /** Run the call with this input. `ask` comes only in the terminal of a host that `asksInTerminal`. */
  | { readonly verdict: "allow" | "ask"; readonly reason: string; readonly input: Fields };

/** A way from the host's hooks to this process. */
export interface HookChannel {
  /** A program that sends its input, one JSON event, and prints the answer. With none it exits with 2. */
  readonly program: string;
  /** For a plugin: connect to 127.0.0.1, send `KEY:`, the event and a NUL, and read up to a NUL. */
  readonly port: number;
  readonly key: string;
}

/** One launch of a host. Whatever it starts or writes ends with it. */
export interface HostSession {
  readonly launch: Launch;
  /** The path of the host's program. */
  readonly program: string;
  /** No persona with a limit can read or change it. */
  readonly folder: LaunchFolder;
  /** Where the host starts by default. */
  readonly place: Place;
  readonly sandbox: Sandbox;
  readonly guard: Guard;
  /** Whether the model should be offered the host's tool of this name. */
  offers(tool: string): boolean;
  /** The persona's prompt. The tools default to those of the table and the caller's. */
  systemPrompt(facts?: Partial<HostFacts>): string;
  /**
   * Decides, counts and logs a call. Name an MCP tool `mcp__server__tool`. A shell tool's command
   * comes back as one word, which runs it in bash and in the sandbox. It never rejects.
   */
  decide(call: ToolCall): Promise<HookAnswer>;
  /** Keeps variables from later commands, unless the persona passes them. A key may not look secret. */
  withhold(names: readonly string[]): void;
  /** Answers the host's hooks with JSON. If `answer` throws, the hook gets nothing, and fails. */
  listen(answer: (event: Fields) => unknown): Promise<HookChannel>;
  /** The caller's tools that the persona is offered. */
  readonly callerTools: readonly CallerTool[];
  /** Decides and runs one of them, so the hook only lets such a call through. */
  callTool(name: string, input: Fields): Promise<ToolResult>;
  /** A program that serves those tools over MCP on stdio, through `callTool`. `added` are the adapter's own, from its table. */
  serveCallerTools(added?: readonly CallerTool[]): Promise<string>;
  /** Starts the host headless. `env` adds to that of `place`. */
  start(args: readonly string[], options?: StartOptions): HostProcess;
  /** Gives the host this terminal, and resolves to its exit status. */
  openTerminal(args: readonly string[], place?: Partial<Place>): Promise<number>;
}

/** One prompt, and what comes of it. */
export interface HostTurn {
  readonly prompt: string;
  /** What an earlier turn of this host left here, to carry on from. Set it anew if `keepHistory`. */
  history: unknown;
  readonly keepHistory: boolean;
  /** When it aborts, the host's processes are stopped and every call is refused. */
  readonly signal: AbortSignal;
  /** Takes the model's text. The last message is the reply. */
  readonly reply: { add(text: string): void; next(): void };
  warn(diagnostic: Diagnostic): void;
}
