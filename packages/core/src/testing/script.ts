import assert from "node:assert/strict";
import type { ModelReply, ModelRequest, ScriptedModel } from "./driver.js";

/** The model's answer to one request. */
export type Step = ModelReply | ((request: ModelRequest) => ModelReply | Promise<ModelReply>);

/** What the model says once its steps are played. */
export const LAST_MESSAGE = "That is all.";

/** Plays the model for one turn, and keeps what it was sent. */
export class Script {
  readonly requests: ModelRequest[] = [];
  readonly #seen: string[] = [];

  constructor(readonly steps: readonly Step[]) {}

  readonly answer: ScriptedModel = async (request) => {
    const step = this.steps[this.requests.length] ?? { text: LAST_MESSAGE };
    this.requests.push(request);
    // A host may go on changing its messages.
    this.#seen.push(JSON.stringify(request));
    return typeof step === "function" ? step(request) : step;
  };

  get first(): ModelRequest {
    const [request] = this.requests;
    assert.ok(request, "The model got no request.");
    return request;
  }

  /** Whether any request held this text. */
  saw(text: string): boolean {
    const written = JSON.stringify(text).slice(1, -1);
    return this.#seen.some((request) => request.includes(written));
  }

  /** The name under which a tool is offered. A host may put a prefix before a caller's tool. */
  offered(tool: string): string | undefined {
    return this.first.tools.find((name) => name === tool || name.endsWith(`_${tool}`));
  }
}
