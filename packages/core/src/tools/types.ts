/** A call's arguments. */
export type Input = Readonly<Record<string, unknown>>;

/** A tool that a host has. An MCP `Tool` fits once it is named `mcp__server__tool`. */
export interface ToolInfo {
  readonly name: string;
  readonly annotations?: { readonly readOnlyHint?: boolean | undefined } | undefined;
  readonly inputSchema?: { readonly properties?: object | undefined } | undefined;
}

/** What one of a host's tools is in a persona's rules. */
export interface ToolMapping {
  /** The tool that rules know, such as `Bash` or `mcp__server__tool`. */
  readonly as: string;
  /** Our name for an argument, with the host's. The others keep their names. */
  readonly args?: Readonly<Record<string, string>>;
}

/** A host's tools, by the host's own names. */
export type ToolTable = Readonly<Record<string, ToolMapping>>;

/** One guard's host. A policy keeps what it learns of each host's tools apart. */
export interface Host {
  readonly table: ToolTable;
}

/** One call that a model wants to make. */
export interface ToolCall {
  readonly tool: string;
  readonly input?: Input;
  /** Where relative paths start. Defaults to the project root. */
  readonly cwd?: string;
  /** Nobody approves what a host does, so a write outside the project needs a rule that names it. */
  readonly unattended?: boolean;
  /** The host is sure to run commands in bash. Otherwise a line must be safe in zsh too. */
  readonly shell?: "bash" | undefined;
  /** Commands run in our sandbox, where loopback leads only to the run's own servers. */
  readonly sandboxed?: boolean | undefined;
  /** Set by a guard. */
  readonly host?: Host;
  /** Set by a guard: whether an allow has granted its `max_calls`. Without it, none has. */
  isSpent?(rule: { readonly text: string }): boolean;
}

/** How a host runs a shell line. `sandboxed` may be costly, so it is read only when it matters. */
export type HowItRuns = Pick<ToolCall, "shell" | "sandboxed">;
