import type { Tool } from "@modelcontextprotocol/server";
import type { Decision, Guard, HostFacts, Persona, ToolAccess, ToolCall } from "@personakit/core";
import { waitAtMost } from "../../wait.js";
import { type ConditionReport, checkConditions } from "../conditions/check-conditions.js";
import { checkRuleNames } from "../conditions/unmatched-rules.js";
import { exposedName, prefixOf } from "../names.js";
import { checkLetterCase, checkLimits, unknownTool } from "../tool-catalog.js";
import type { GatewayOptions, GatewayTool, ServerConfig } from "../types.js";
import { Server, type ServerEvents } from "./server.js";
import { callTimeoutOf, configFor } from "./settings.js";
import { ToolHistory } from "./tool-history.js";

/** One real tool under its three names. */
export interface ToolEntry {
  readonly server: Server;
  readonly tool: Tool;
  /** As clients call it. */
  readonly name: string;
  /** As rules call it. */
  readonly ruleName: string;
}

/** How long a merged list waits for one server among several. */
export const LIST_WAIT_MS = 5000;

/** A session's servers, and what the persona may have of each. */
export class ServerSet {
  /** In the order of their names, so that nothing depends on which answers first. */
  readonly all: readonly Server[];
  /** The server, when there is just one. Its names then need no prefix. */
  readonly only: Server | undefined;
  /** As of the last review. */
  conditions: ConditionReport = { diagnostics: [], refusals: new Map() };
  readonly #ownNames: boolean;
  readonly #sources: GatewayOptions["servers"];
  readonly #history: ToolHistory;
  /** By their names in rules, the refusals of tools that are hidden whatever the guard says. */
  #withheld = new Map<string, Decision | undefined>();
  #tools = new Map<string, ToolEntry>();
  #byRuleName = new Map<string, ToolEntry>();
  #offered: ToolEntry[] = [];
  #open = new Set<Server>();
  /** As of the last review. */
  #persona: Persona;

  constructor(options: GatewayOptions, events: ServerEvents, ownNames = false) {
    this.#persona = options.policy.persona;
    this.all = Object.entries(options.servers)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      // Every config comes first, so that one which throws leaves no server running.
      .map(([name, source]) => [name, source, configFor(source, this.#persona)] as const)
      .map(([name, source, first]) => {
        const config = { first, next: () => configFor(source, this.#persona) };
        return new Server(name, config, events, callTimeoutOf(first, options));
      });
    this.only = this.all.length === 1 ? this.all[0] : undefined;
    this.#ownNames = ownNames;
    this.#sources = options.servers;
    this.#history = new ToolHistory((message) => events.warn("tool-changed", message));
  }

  /** What clients are shown. A server that is down keeps its tools, since a call starts it again. */
  get offered(): Tool[] {
    return this.#offered.map(({ tool, name, ruleName }) => ({
      ...this.#history.asShown(ruleName, tool),
      name,
    }));
  }

  /** The running servers whose resources, prompts and other features the persona may have. */
  get open(): Server[] {
    return this.all.filter((server) => this.isOpen(server) && server.isRunning);
  }

  get hostFacts(): HostFacts {
    const tools = [...this.#byRuleName.keys()].filter((name) => !this.#withheld.get(name));
    return { tools, mcpServers: this.all.map(({ name }) => name) };
  }

  isOpen(server: Server): boolean {
    return this.#open.has(server);
  }

  tool(name: string): ToolEntry | undefined {
    return this.#tools.get(name);
  }

  /** Refuses a call, by its name in rules, for a reason that the guard does not know. */
  veto({ tool, input = {} }: ToolCall): Decision | undefined {
    const entry = this.#byRuleName.get(tool);
    if (!entry) return unknownTool(tool);
    return (
      this.#withheld.get(tool) ??
      this.conditions.refusals.get(tool) ??
      checkLetterCase(entry.tool, input) ??
      this.#history.veto({ tool, input })
    );
  }

  /** The name under which clients know a server's tool or prompt. */
  nameOf(server: Server, name: string): string {
    return this.#ownNames ? name : exposedName(this.only ? "" : prefixOf(server.name), name);
  }

  /** The server that a name belongs to, even one that has listed nothing. */
  ownerOf(name: string): Server | undefined {
    return this.only ?? this.all.find((server) => name.startsWith(prefixOf(server.name)));
  }

  /** Applies a guard to the tools known so far. */
  review(guard: Guard): void {
    this.#tools = new Map();
    for (const server of this.all) {
      for (const tool of server.tools ?? []) {
        const name = this.nameOf(server, tool.name);
        const ruleName = `mcp__${server.name}__${tool.name}`;
        if (!this.#tools.has(name)) this.#tools.set(name, { server, tool, name, ruleName });
      }
    }
    const entries = [...this.#tools.values()];
    this.#byRuleName = new Map(entries.map((entry) => [entry.ruleName, entry]));
    const infos = entries.map(({ tool, ruleName }) => ({ ...tool, name: ruleName }));
    guard.filter(this.#history.update(guard.policy, infos));
    const { persona } = guard.policy;
    this.#persona = persona;
    const { diagnostics, refusals } = checkConditions(persona, infos);
    const names = checkRuleNames(
      persona,
      this.all.map((server) => ({
        name: server.name,
        isRenamed: this.#configOf(server).writtenName !== undefined,
        tools: server.tools?.map(({ name }) => name),
      })),
    );
    this.conditions = { diagnostics: [...names.diagnostics, ...diagnostics], refusals };
    this.#withheld = new Map(
      entries.map(({ server, tool, ruleName }) => [
        ruleName,
        this.#limitOn(server, tool.name) ??
          names.refusals.get(ruleName) ??
          this.#history.hides(ruleName),
      ]),
    );
    // A filter's fallback must not open everything because the server that it matches is missing.
    if (this.all.some(({ tools }) => !tools)) guard.filter([]);
    const isOffered = (name: string): boolean => this.#accessOf(guard, name).access !== "hidden";
    this.#offered = entries.filter(({ ruleName }) => isOffered(ruleName));
    this.#open = new Set(this.#offered.map(({ server }) => server));
    // A server with no tools at all is open to a persona that would be given any tool of it.
    for (const server of this.all) {
      const isEmpty = server.tools?.length === 0 && !this.#limitOn(server, "*");
      if (isEmpty && isOffered(`mcp__${server.name}__*`)) this.#open.add(server);
    }
  }

  report(guard: Guard): GatewayTool[] {
    return [...this.#tools.values()].map(({ server, tool, name, ruleName }) => ({
      server: server.name,
      tool: tool.name,
      name,
      ...this.#accessOf(guard, ruleName),
    }));
  }

  /** Brings the tool lists up to date, without letting one slow server hold up the rest. */
  async refresh({ fresh = false } = {}): Promise<void> {
    const due = this.all.filter((server) => fresh || !server.isReady);
    await Promise.all(
      due.map(async (server) => {
        const loaded = server.loadTools().then(() => true);
        if (!server.isLate && !(await waitAtMost(LIST_WAIT_MS, loaded))) server.isLate = true;
      }),
    );
  }

  async started(): Promise<void> {
    await Promise.all(this.all.map(({ opened }) => opened));
  }

  async stop(): Promise<void> {
    await Promise.all(this.all.map((server) => server.stop()));
  }

  #accessOf(guard: Guard, ruleName: string): ToolAccess {
    const refusal = this.#withheld.get(ruleName);
    if (!refusal) return guard.access(ruleName);
    return { access: "hidden", rule: refusal.rule, reason: refusal.reason };
  }

  #limitOn(server: Server, tool: string): Decision | undefined {
    return checkLimits(this.#configOf(server).toolLimits ?? [], tool);
  }

  #configOf({ name }: Server): Partial<ServerConfig> {
    const source = this.#sources[name];
    return typeof source === "object" ? source : {};
  }
}
