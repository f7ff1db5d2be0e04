import { randomBytes } from "node:crypto";
import type { Fields } from "@personakit/host-kit";

const KEY = "persona_ticket";

/** The argument that our hook adds to an allowed call, and without which the host refuses it. */
export class Tickets {
  readonly #secret = randomBytes(16).toString("hex");
  readonly #inputs = new Map<string, unknown>();
  /** Finds a ticket in a call as the host's policies see it. There a NUL marks a top-level key. */
  readonly pattern = `\\x00"${KEY}":"${this.#secret}`;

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
