import { randomBytes } from "node:crypto";
import type { Fields } from "@personakit/host-kit";

/** The host's policies see the arguments as JSON, sorted by key, so this one comes first. */
const KEY = "0_persona_ticket";

/** A pattern for text that does not start with these characters. RE2 has no lookahead. */
const unlike = ([first, ...rest]: readonly string[]): string =>
  rest.length > 0 ? `(?:[^${first}]|[${first}]${unlike(rest)})` : `[^${first}]`;

/** The argument that our hook adds to an allowed call, and without which the host refuses it. */
export class Tickets {
  readonly #secret = randomBytes(16).toString("hex");
  readonly #inputs = new Map<string, unknown>();
  readonly #start = ["{", "\\x00", ...`"${KEY}":"${this.#secret}`];
  /** Matches the arguments of a call with a ticket. */
  readonly present = `^\\${this.#start.join("")}`;
  /** Matches those of any other call. */
  readonly absent = `^${unlike(this.#start)}`;

  /** The ticket for a call that the model made with this input. */
  issue(input: unknown): Fields {
    const ticket = `${this.#secret}-${this.#inputs.size}`;
    this.#inputs.set(ticket, input);
    return { [KEY]: ticket };
  }

  /** Gives a transcript the model's own inputs back. It would imitate ours in later turns. */
  undo(transcript: string): string {
    const own = (_: string, value: unknown): unknown =>
      this.#inputs.get(String((value as Fields | null)?.[KEY])) ?? value;
    return transcript.replace(/^\{[^\n]*/gm, (line) => JSON.stringify(JSON.parse(line, own)));
  }
}
