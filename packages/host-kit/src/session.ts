import { mkdirSync } from "node:fs";
import {
  type CallerTool,
  formatRefusal,
  type GuardOptions,
  type Launch,
  PersonaError,
  type ToolCall,
} from "@personakit/core";
import { findProgram, launchesFolder } from "@personakit/core/internal";
import { passedVariables, type Sandbox } from "@personakit/sandbox";
import { answerAsServer, runCallerTool } from "./caller-tools.js";
import { ownProgramsFirst } from "./find-program.js";
import { createHostGuard } from "./host-guard.js";
import { type Place, runInTerminal, startHost } from "./host-process.js";
import { createLaunchFolder } from "./launch-folder.js";
import { type Fields, openRelay } from "./relay.js";
import type { HookAnswer, HostDefinition, HostSession } from "./types.js";
import { commandWrapper } from "./wrap-command.js";

/** What sets one session apart from the others of a launch. */
interface SessionOptions extends Pick<GuardOptions, "approve" | "onDecision"> {
  readonly program: string;
  readonly sandbox: Sandbox;
  readonly isIsolated: boolean;
  /** The host puts each `ask` to the person itself. */
  readonly hostAsks?: boolean | undefined;
  readonly tools?: readonly CallerTool[] | undefined;
  readonly signal?: AbortSignal;
}

const KEY = "PERSONAKIT_HOOK_KEY";
const STOPPED = {
  verdict: "deny",
  rule: null,
  reason: "The turn was stopped.",
  hint: null,
} as const;

/** Does `work` in a session, and then ends all that it has started. */
export async function inSession<Result>(
  host: HostDefinition,
  given: Launch,
  options: SessionOptions,
  work: (session: HostSession) => Promise<Result>,
): Promise<Result> {
  const { program, sandbox, hostAsks = false, tools = [], signal, approve, onDecision } = options;
  const launch = { ...given, policy: sandbox.policy };
  const search = { root: launch.policy.root, env: launch.env };
  const bash = findProgram("bash", search);
  if (!bash) throw PersonaError.of("bash-missing", `${host.program.title} needs bash on PATH.`);
  const tee = options.isIsolated ? findProgram("tee", search) : undefined;
  // A headless host has no prompts of its own, so nobody would approve a write outside the project.
  const guardOptions = { approve, onDecision, attended: hostAsks };
  const { guard, offers } = createHostGuard(launch.policy, host.tools, tools, guardOptions);
  const callerTools = tools.filter(({ name }) => offers(name));
  const folder = createLaunchFolder(parentOfLaunches(launch));
  const endings: (() => unknown)[] = [];
  const end = () => Promise.all(endings.splice(0).map((each) => each()));
  const place = {
    cwd: launch.cwd,
    env: { ...launch.env, ...folder.env, PATH: ownProgramsFirst(search) },
  };
  const placeWith = ({ cwd = place.cwd, env }: Partial<Place> = {}): Place => ({
    cwd,
    env: { ...place.env, ...env },
  });

  async function judge(call: ToolCall, mayAsk: boolean): Promise<HookAnswer> {
    try {
      const open = guard.begin({ ...call, cwd: call.cwd ?? launch.cwd });
      if (!mayAsk) await open.settle(approve);
      if (signal?.aborted) open.overrule(STOPPED, "person");
      const decision = open.end();
      const { verdict, reason, input = call.input } = decision;
      if (verdict === "deny") return { verdict, reason: formatRefusal(decision) };
      return { verdict, reason, input: input as Fields };
    } catch (error) {
      return { verdict: "deny", reason: `The call could not be judged: ${String(error)}` };
    }
  }

  const callAmong = (among: readonly CallerTool[]) => async (name: string, input: Fields) => {
    const answer = await judge({ tool: name, input }, false);
    return answer.verdict === "allow"
      ? runCallerTool(among, name, answer.input)
      : { text: answer.reason, isError: true };
  };

  /** The key is in the program, since some hosts give their hooks no secret-looking variable. */
  async function relayProgram(
    answer: (event: Fields) => Promise<string>,
    body: (line: string) => string,
  ) {
    const relay = await openRelay(KEY, answer);
    endings.push(relay.close);
    const line = relay.line(`{ [ -z "$answer" ] || printf '%s\\n' "$answer"; }`);
    const script = `#!${bash} -p\n${KEY}=${relay.key}\n${body(line)}\n`;
    const path = folder.write(`relay-${relay.port}`, script, { executable: true });
    return { program: path, port: relay.port, key: relay.key };
  }

  try {
    const withheld = new Set<string>();
    const wrap = commandWrapper(folder, sandbox, { bash, tee }, withheld);
    const session: HostSession = {
      ...{ launch, program, folder, place, sandbox, guard, offers, callerTools },
      systemPrompt(facts) {
        const own = Object.values(host.tools).map(({ as }) => as);
        const names = [...new Set([...own, ...tools.map(({ name }) => name)])];
        return launch.systemPrompt({ tools: names, model: launch.model, ...facts });
      },
      async decide(call) {
        const answer = await judge(call, hostAsks);
        const mapping = Object.hasOwn(host.tools, call.tool) ? host.tools[call.tool] : undefined;
        if (answer.verdict === "deny" || mapping?.as !== "Bash") return answer;
        const key = mapping.args?.command ?? "command";
        try {
          return { ...answer, input: { ...answer.input, [key]: wrap(String(answer.input[key])) } };
        } catch (error) {
          return { verdict: "deny", reason: `The command could not be stored: ${String(error)}` };
        }
      },
      withhold(names) {
        const passes = passedVariables(launch);
        for (const name of names) if (!passes(name)) withheld.add(name);
      },
      listen: (answer) =>
        relayProgram(
          async (event) => JSON.stringify(await answer(event)),
          (line) => `(${line}) || { echo "The persona did not answer." >&2; exit 2; }`,
        ),
      callTool: callAmong(callerTools),
      async serveCallerTools(added = []) {
        const served = [...callerTools, ...added];
        const listed = served.map(({ name, description, inputSchema }) => ({
          name,
          description,
          inputSchema,
        }));
        const answer = async (message: Fields): Promise<string> =>
          message.id === undefined
            ? ""
            : JSON.stringify(await answerAsServer(listed, callAmong(served), message));
        const loop = (line: string): string =>
          `while IFS= read -r message; do printf %s "$message" | (${line}) || exit; done`;
        return (await relayProgram(answer, loop)).program;
      },
      start(args, where) {
        signal?.throwIfAborted();
        const started = startHost(host.program.title, program, args, placeWith(where), where);
        endings.push(started.stop);
        signal?.addEventListener("abort", started.stop);
        return started;
      },
      openTerminal: (args, where) => runInTerminal(program, args, placeWith(where)),
    };
    return await work(session);
  } finally {
    await end();
    await folder.remove();
  }
}

/** Unlike the temp folder, it is out of every limited persona's reach. */
function parentOfLaunches({ env }: Launch): string {
  const parent = launchesFolder(env.HOME);
  try {
    mkdirSync(parent, { recursive: true, mode: 0o700 });
    return parent;
  } catch (error) {
    const message = `Cannot make ${parent} (${(error as NodeJS.ErrnoException).code}). Set HOME to a folder that you can write.`;
    throw PersonaError.of("launch-folder", message);
  }
}
