import { withAllowedDomains } from "@personakit/core";
import { type Chat, type ChatOptions, startChat } from "@personakit/runtime";
import { hostsFor } from "../adapters.js";
import { type Ask, type ConsentFlags, consentFrom, setupConsent } from "../consent.js";
import { EXIT } from "../exit-codes.js";
import type { HostFlags } from "../hosts.js";
import { keepLog, type LogFlag, pointToLog } from "../keep-log.js";
import type { PersonaOptions } from "../open-persona.js";
import { reportDiagnostic, reportError } from "../report.js";
import { showDiff } from "../show-diff.js";
import { printError, printVerbatim } from "../terminal.js";
import { Keyboard } from "./chat/keyboard.js";
import { describeCall, nameCall, Screen } from "./chat/screen.js";
import { COMMAND, NO_PERSONA, runCommand } from "./chat/slash-commands.js";

interface ChatFlags extends PersonaOptions, HostFlags, ConsentFlags {
  readonly persona?: string;
  readonly model?: string;
}

/** `persona chat`: a conversation in which personas can be switched. */
export async function chat({ log: logs, ...flags }: ChatFlags & LogFlag): Promise<void> {
  const log = keepLog(logs, flags.root);
  let work: AbortController | undefined = new AbortController();
  const screen = new Screen();
  const keyboard = new Keyboard(interrupt);

  function interrupt(): void {
    keyboard.dropTyped();
    if (work) work.abort();
    else if (keyboard.isTerminal) keyboard.restartLine("(To leave, type /exit or press Ctrl-D.)");
    else leave();
  }
  function leave(): void {
    process.exitCode = EXIT.stopped;
    work?.abort();
    keyboard.close();
  }
  function ask(question: string, explain: () => void): Promise<boolean> {
    const signal = work?.signal;
    return screen.alone(() => {
      if (!signal?.aborted) explain();
      return keyboard.confirm(question, signal);
    });
  }
  process.on("SIGINT", interrupt).once("SIGTERM", leave).once("SIGHUP", leave);

  try {
    const session = await startChat(flags.persona, {
      ...(await chatOptions(flags, screen, ask)),
      log,
    });
    if (keyboard.isTerminal) printError("Type a message, or /help. Ctrl-D leaves.");
    for (;;) {
      work = undefined;
      const line = (await keyboard.read(promptOf(session)))?.trim();
      const [, command, argument = ""] = COMMAND.exec(line ?? "") ?? [];
      if (line === undefined || /^\/(?:exit|quit)$/i.test(command ?? "")) break;
      work = new AbortController();
      const { signal } = work;
      try {
        if (command) await runCommand(session, command.toLowerCase(), argument, flags.root);
        else if (line)
          for await (const event of session.current.send(line, { signal }))
            await screen.show(event);
      } catch (error) {
        // A question that outlived its turn must not hold the screen.
        work.abort();
        await screen.alone(() => reportError(error));
        if (!keyboard.isTerminal) process.exitCode ??= EXIT.refused;
      }
    }
  } finally {
    keyboard.close();
    if (keyboard.isTerminal) pointToLog(log);
  }
}

async function chatOptions(flags: ChatFlags, screen: Screen, ask: Ask): Promise<ChatOptions> {
  return {
    ...flags,
    consent: consentFrom(flags, ask),
    trustSetup: setupConsent(ask),
    hosts: hostsFor(flags),
    adjust: (persona) => withAllowedDomains(persona, flags.allowDomain),
    onWarning: (warning) => void screen.alone(() => reportDiagnostic(warning)),
    onSwitch: ({ name, path }) => {
      const target = path ? name : NO_PERSONA;
      void screen.alone(() => printError(`Switched to ${target}.`));
    },
    approve: ({ call, reason }) =>
      ask(`Allow ${nameCall(call)}?`, () => {
        printError(reason);
        printVerbatim(describeCall(call));
      }),
    confirmSwitch: ({ to, by, diff }) =>
      ask(`Switch to ${to.name}?`, () => {
        if (by === "model") printError("The model asks to switch personas.");
        showDiff(diff, "stderr");
      }),
  };
}

function promptOf({ agents, current }: Chat): string {
  const number = agents.length > 1 ? `${agents.indexOf(current) + 1}:` : "";
  return `${number}${current.persona.name}> `;
}
