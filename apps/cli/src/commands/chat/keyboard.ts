import { createInterface, type Interface } from "node:readline";
import confirm from "@inquirer/confirm";
import { printable, printError } from "../../terminal.js";

const STREAMS = { input: process.stdin, output: process.stderr };

/** The lines and answers of the person, at a terminal or through a pipe. */
export class Keyboard {
  readonly isTerminal = process.stdin.isTTY === true;
  readonly #onInterrupt: () => void;
  readonly #lines: string[] = [];
  #history: string[] = [];
  #reader: Interface;
  #ended = false;
  #question: string | undefined;
  #wake = (): void => {};

  constructor(onInterrupt: () => void) {
    this.#onInterrupt = onInterrupt;
    this.#reader = this.#open();
    process.on("SIGCONT", () => setImmediate(() => this.#resume()));
  }

  /** The next message or command. Undefined at the end of input. */
  async read(prompt: string): Promise<string | undefined> {
    if (!this.isTerminal || this.#ended) return this.#next();
    const typedAhead = this.#lines[0];
    if (typedAhead !== undefined) {
      printError(`${prompt}${typedAhead}`);
      return this.#next();
    }
    this.#reader.setPrompt(printable(prompt));
    this.#reader.prompt(true);
    const line = await this.#next();
    this.#reader.setPrompt("");
    if (line === undefined) printError("");
    // Lines that come in one burst were pasted, and are one message.
    return line && !line.startsWith("/") ? [line, ...this.#lines.splice(0)].join("\n") : line;
  }

  /** A yes or a no. In a pipe it is the next line; at a terminal, never what was typed ahead. */
  async confirm(question: string, signal?: AbortSignal): Promise<boolean> {
    if (signal?.aborted) return false;
    if (!this.isTerminal) {
      const yes = /^y(?:es)?$/i.test((await this.#next(signal))?.trim() ?? "");
      printError(`${question} ${yes ? "Yes" : "No"}`);
      return yes;
    }
    return this.#ask(printable(question), signal).catch(() => {
      this.#onInterrupt();
      return false;
    });
  }

  /** Gives the terminal to a question of the prompt library, which cannot share it. */
  async #ask(message: string, signal?: AbortSignal): Promise<boolean> {
    if (this.#ended) return false;
    this.#dropLine();
    this.#reader.off("close", this.#end).close();
    this.#question = message;
    try {
      return await confirm({ message, default: false }, { ...STREAMS, signal });
    } finally {
      this.#question = undefined;
      if (!this.#ended) this.#reader = this.#open();
    }
  }

  /** After Ctrl-Z and `fg`, readline pauses the input, which would end the process and the chat. */
  #resume(): void {
    if (this.#ended) return;
    process.stdin.resume();
    // The prompt library draws its question again only at the next key.
    if (this.#question) printError(`? ${this.#question} (y/N)`);
  }

  /** Drops what was typed at a terminal and not yet read. */
  dropTyped(): void {
    if (!this.isTerminal || this.#ended) return;
    this.#lines.length = 0;
    this.#dropLine();
  }

  #dropLine(): void {
    if (!this.#reader.line) return;
    this.#reader.write("", { ctrl: true, name: "e" });
    this.#reader.write("", { ctrl: true, name: "u" });
  }

  /** Starts a new line under a note. */
  restartLine(note: string): void {
    printError(note);
    this.#reader.prompt();
  }

  /** Ends the input, unread lines included. */
  close(): void {
    this.#lines.length = 0;
    this.#reader.close();
    process.stdin.pause();
    this.#end();
  }

  #open(): Interface {
    const terminal = this.isTerminal;
    return createInterface({ ...STREAMS, terminal, prompt: "", history: this.#history })
      .on("history", (history) => {
        this.#history = history;
      })
      .on("line", (line) => {
        this.#lines.push(line);
        this.#wake();
      })
      .on("SIGINT", this.#onInterrupt)
      .on("close", this.#end);
  }

  readonly #end = (): void => {
    this.#ended = true;
    this.#wake();
  };

  async #next(signal?: AbortSignal): Promise<string | undefined> {
    if (this.#lines.length === 0 && !this.#ended)
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        signal?.addEventListener("abort", () => resolve());
      });
    return signal?.aborted ? undefined : this.#lines.shift();
  }
}
