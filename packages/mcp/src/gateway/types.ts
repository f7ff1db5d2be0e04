import type { Transport } from "@modelcontextprotocol/server";
import type { Diagnostic, HostFacts, Policy, ToolAccess } from "@personakit/core";
import type { ServerCommand } from "../stdio/server-process.js";

/** How to reach an MCP server that speaks Streamable HTTP. */
export interface ServerUrl {
  readonly url: string;
  /** With an `Authorization` header, OAuth is not used. */
  readonly headers?: Readonly<Record<string, string>>;
  /** Only for a server whose login needs more than its address. */
  readonly oauth?: {
    /** A client that you registered yourself. By default one is registered at login. */
    readonly clientId?: string | undefined;
    readonly clientSecret?: string | undefined;
    /** By default, those that the server asks for. */
    readonly scopes?: readonly string[] | undefined;
    /** The port in `http://localhost:PORT/callback`. By default, a free one. */
    readonly callbackPort?: number | undefined;
  };
  /** What errors tell the user to run when the server needs a login. */
  readonly loginCommand?: string | undefined;
}

/** Hides and refuses some of a server's tools, whatever the persona allows. */
export interface ToolLimit {
  /** What refusals call it, such as `enabled_tools`. */
  readonly key: string;
  /** The only tools that stay, by the server's own names. */
  readonly only?: readonly string[] | undefined;
  /** The tools that go. `*` matches anything. */
  readonly except?: readonly string[] | undefined;
}

/** One entry of the usual `mcpServers` JSON. */
export type ServerConfig = (ServerCommand | ServerUrl) & {
  /** Replaces the gateway's `callTimeoutMs` for this server. */
  readonly callTimeoutMs?: number | undefined;
  readonly toolLimits?: readonly ToolLimit[] | undefined;
  /** Its name in a file, when rules cannot spell that. */
  readonly writtenName?: string | undefined;
  /** Why its entry could not be read. It is then reported, and never started. */
  readonly problem?: string | undefined;
};

/** A server's config, or a function that gives each session an unstarted transport to it. */
export type ServerSource = ServerConfig | (() => Transport);

/** The persona that a gateway holds its servers to. */
export interface GatewayPersona {
  readonly policy: Policy;
  /** Offered as the gateway's instructions, and as the MCP prompt `persona`. */
  readonly prompt?: string | ((host: HostFacts) => string) | undefined;
}

/** The decision that was acted on for one tool call, or one read of a resource. */
export interface AuditEvent {
  readonly persona: string;
  /** `mcp__server__tool`, or the method for a resource. */
  readonly tool: string;
  readonly verdict: "allow" | "deny";
  readonly rule: string | null;
  /** It can quote the call's arguments. */
  readonly reason: string;
  readonly input?: Readonly<Record<string, unknown>> | undefined;
}

/** Options of `createGateway`. */
export interface GatewayOptions extends GatewayPersona {
  /** By their names in rules, which match `mcp__NAME__tool`. */
  readonly servers: Readonly<Record<string, ServerSource>>;
  /**
   * How long a request may get neither an answer nor progress before it is cancelled. Time in which
   * its server waits for the client does not count. The default is four minutes.
   */
  readonly callTimeoutMs?: number | undefined;
  /** Called before a call is forwarded or refused. If it throws, the call fails. */
  readonly onAudit?: ((event: AuditEvent) => void) | undefined;
  /** Called for faults that a session survives, such as a server that crashes. */
  readonly onWarning?: ((warning: Diagnostic) => void) | undefined;
}

/** One real tool, and how far the persona may use it. */
export interface GatewayTool extends ToolAccess {
  readonly server: string;
  /** The server's own name for it. */
  readonly tool: string;
  /** The name that clients see. */
  readonly name: string;
}

/** Every server's tools, hidden ones included. */
export interface ToolReport {
  readonly tools: readonly GatewayTool[];
  /** The denies and asks that match no tool, and the `when` conditions that do not fit the tools' schemas. */
  readonly diagnostics: readonly Diagnostic[];
  /** The servers that gave no list. */
  readonly errors: readonly { readonly server: string; readonly message: string }[];
}

/** One persona over many servers, for any number of clients. */
export interface Gateway {
  /** Starts one client's session, which has its own connection to each server. */
  connect(transport: Transport): Promise<void>;
  /** Switches every session. Clients hear `list_changed`. */
  setPersona(persona: GatewayPersona): void;
  /** Starts the servers, lists their tools, and stops them again. */
  tools(): Promise<ToolReport>;
  /** Ends every session. The servers' processes are gone when it resolves. */
  close(): Promise<void>;
}
