import type { RunEvent, ToolCall } from "@personakit/core";
import { findBuiltInTool } from "@personakit/core/internal";
import { reportDiagnostic } from "../../report.js";
import { reportRefusal } from "../../report-refusal.js";
import { printable, printableLines, printError, write } from "../../terminal.js";

/** Half of a line break or of a character, which the next piece may complete. */
const UNFINISHED = /[\r\ud800-\udbff]$/;
const WIDTH = 78;
const QUESTION_WIDTH = 60;

/** A call, written like a rule. */
function asRule({ tool, input = {} }: ToolCall): string {
  const main = findBuiltInTool(tool)?.keys?.find((key) => typeof input[key] === "string");
  const argument = main ? String(input[main]) : JSON.stringify(input);
  // Inside a command, leaving the folder out could change the meaning.
  const here = `${process.cwd()}/`;
  const isPath = main?.endsWith("path") && argument.startsWith(here);
  const shown = isPath ? argument.slice(here.length) : argument.replaceAll("\n", " ↵ ");
  return printable(`${tool}(${shown})`);
}

/** A call on one line. */
function formatCall(call: ToolCall): string {
  const text = asRule(call);
  return text.length > WIDTH ? `${text.slice(0, WIDTH - 2)}…)` : text;
}

/** A call in a question, since a long input scrolls its target away. Never a part of a command. */
export function nameCall(call: ToolCall): string {
  const text = asRule(call);
  return text.length > QUESTION_WIDTH ? call.tool : text;
}

/** A call with all of its input, since a person must see what they approve. */
export function describeCall({ tool, input = {} }: ToolCall): string {
  const fields = Object.entries(input).map(([key, value]) => {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return `${printable(key)}: ${text?.replaceAll("\n", "\n  ")}`;
  });
  return [printable(tool), ...fields].join("\n");
}

/** Shows replies on standard output and the rest on standard error, one thing at a time. */
export class Screen {
  #queue: Promise<unknown> = Promise.resolve();
  #held = "";
  #midLine = false;
  #streamed = false;
  #interrupted = false;

  /** Runs `work` on a fresh line, once any open question is answered. */
  alone<T>(work: () => T | Promise<T>): Promise<T> {
    return this.#inOrder(() => {
      this.#endLine();
      return work();
    });
  }

  /** Shows one event of a turn. */
  show(event: RunEvent): Promise<void> {
    if (event.type === "text") return this.#inOrder(() => this.#stream(event.text));
    return this.alone(() => {
      if (event.type === "warning") reportDiagnostic(event.diagnostic);
      else if (event.type === "decision") {
        printError(`${event.decision.verdict === "allow" ? "•" : "✗"} ${formatCall(event.call)}`);
        reportRefusal(event, "  ");
      } else {
        if (!this.#streamed && event.reply) write(`${printableLines(event.reply)}\n`);
        if (event.status === "stopped") printError("Stopped.");
        this.#streamed = false;
      }
    });
  }

  #inOrder<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  #stream(piece: string): void {
    // The break between two messages is already on the screen, as the lines of a call.
    const text = this.#interrupted ? piece.replace(/^\n+/, "") : this.#held + piece;
    if (!text) return;
    this.#held = UNFINISHED.exec(text)?.[0] ?? "";
    write(printableLines(text.slice(0, text.length - this.#held.length)));
    this.#midLine = !text.endsWith("\n");
    this.#streamed = true;
    this.#interrupted = false;
  }

  #endLine(): void {
    if (this.#midLine) write("\n");
    this.#held = "";
    this.#midLine = false;
    this.#interrupted = true;
  }
}
