import {
  type CallerTool,
  createTally,
  type Persona,
  PersonaError,
  type RunEvent,
  Switcher,
  type SwitchProposal,
} from "@personakit/core";
import { isRuleSet } from "@personakit/core/internal";
import { findPersona, listPersonas } from "@personakit/discovery";
import { consentTo } from "../consent.js";
import { type LaunchedPersona, launchPersona } from "../launch-persona.js";
import { placeOf, resolvePersona } from "../prepare-persona.js";
import { flagTool, switchTool } from "./chat-tools.js";
import type { ChatOptions } from "./options.js";

/** One persona at a time, with a history that carries on across switches. */
export class Agent {
  readonly #options: ChatOptions;
  readonly #switcher: Switcher;
  #launched: LaunchedPersona;
  /** Ends the servers of the persona that is at work, once another takes over. */
  #lifetime = new AbortController();
  #history: unknown;
  #turns = 0;
  #busy = false;

  private constructor(launched: LaunchedPersona, options: ChatOptions) {
    this.#options = options;
    this.#launched = launched;
    this.#switcher = new Switcher({ active: this.persona, root: launched.launch.policy.root });
  }

  /** Launches a persona by name or path; with neither, the user's default. */
  static async open(wanted: string | Persona | undefined, options: ChatOptions): Promise<Agent> {
    // One count for the whole conversation, so that no switch starts it anew.
    const own = { ...options, tally: options.tally ?? createTally() };
    return new Agent(await launch(await find(wanted, own), own), own);
  }

  get persona(): Persona {
    const { policy, model } = this.#launched.launch;
    return model === policy.persona.model ? policy.persona : { ...policy.persona, model };
  }

  /** How many prompts its history holds. */
  get turns(): number {
    return this.#turns;
  }

  get flagged(): readonly string[] {
    return this.#switcher.flagged;
  }

  /** Answers one prompt. A turn that throws, or is left early, adds nothing to the history. */
  async *send(prompt: string, { signal }: { signal?: AbortSignal } = {}): AsyncGenerator<RunEvent> {
    if (this.#busy) throw PersonaError.of("busy", "This agent is still answering. Wait for it.");
    this.#busy = true;
    const lifetime = this.#lifetime;
    try {
      const { active, handover } = this.#switcher;
      const events = this.#launched.run({
        prompt: handover ? `${prompt}\n\n${handover}` : prompt,
        history: this.#history,
        keepHistory: true,
        lifetime: lifetime.signal,
        tools: this.#tools(signal),
        approve: this.#options.approve,
        signal,
      });
      for await (const event of events) {
        if (event.type === "done") {
          this.#history = event.history ?? this.#history;
          this.#turns += 1;
          const isHandedOver = event.status === "completed" && this.#switcher.active === active;
          if (isHandedOver) this.#switcher.handedOver();
        }
        yield event;
      }
    } finally {
      this.#busy = false;
      if (lifetime !== this.#lifetime) lifetime.abort();
    }
  }

  /**
   * A person's switch, from the next turn on. Resolves to false when it is declined. `default` and
   * `none` clear the persona without a question, unless a file declares that name.
   *
   * @throws PersonaError when the persona does not load or launch. Nothing has changed then.
   */
  async switchTo(wanted: string | Persona): Promise<boolean> {
    if (typeof wanted === "object" || findPersona(wanted, placeOf(this.#options)))
      return this.#settle(this.#switcher.propose(await find(wanted, this.#options)));
    const nobody = resolvePersona(wanted, this.#options);
    await this.#takeOver(nobody, () => this.#switcher.clear());
    return true;
  }

  #tools(signal: AbortSignal | undefined): CallerTool[] {
    const switcher = this.#switcher;
    const names = listPersonas(placeOf(this.#options))
      .personas.filter(({ persona }) => !isRuleSet(persona))
      .map(({ persona }) => persona.name)
      .filter((name) => name !== this.persona.name && switcher.allowsTransition(name));
    const ask = async (name: string) =>
      this.#settle(switcher.propose(await find(name, this.#options), "model"), signal);
    const flag = flagTool(this.#launched.launch, (path) => switcher.flag(path));
    return names.length > 0 ? [flag, switchTool(names, ask)] : [flag];
  }

  async #settle(proposal: SwitchProposal, signal?: AbortSignal): Promise<boolean> {
    try {
      if (proposal.needsPerson && !(await this.#options.confirmSwitch?.(proposal))) return false;
      // The launch follows the answer, as its preflight sends tokens to the forge.
      await this.#takeOver(proposal.to, () => {
        signal?.throwIfAborted();
        this.#switcher.confirm(proposal);
      });
      return true;
    } finally {
      this.#switcher.decline(proposal);
    }
  }

  /** Launches first, so that a failure leaves the old persona in place. */
  async #takeOver(persona: Persona, commit: () => void): Promise<void> {
    const launched = await launch(persona, this.#options);
    const [from, to] = [this.#launched.adapter.name, launched.adapter.name];
    if (from !== to && (this.#busy || this.#turns > 0)) {
      const message = `${persona.name} runs on ${to}, which cannot carry on a history from ${from}. Add another agent for it.`;
      throw PersonaError.of("other-adapter", message);
    }
    commit();
    if (!this.#busy) this.#lifetime.abort();
    this.#lifetime = new AbortController();
    this.#launched = launched;
    this.#options.onSwitch?.(persona);
  }
}

async function find(wanted: string | Persona | undefined, options: ChatOptions): Promise<Persona> {
  return adjusted(await consentTo(wanted, options), options);
}

/** The persona as it will run, so that a diff shows no change that will not happen. */
function adjusted(persona: Persona, { adjust, model }: ChatOptions): Persona {
  const changed = adjust?.(persona) ?? persona;
  return Object.freeze({ ...changed, model: model ?? changed.model });
}

async function launch(persona: Persona, options: ChatOptions): Promise<LaunchedPersona> {
  // An adapter tells the user's choice of model from the persona's own by their difference.
  const own =
    options.model === undefined ? persona : Object.freeze({ ...persona, model: undefined });
  const launched = await launchPersona(own, options);
  if (launched.adapter.run) return launched;
  const message = `The adapter ${launched.adapter.name} cannot run a prompt, so it cannot chat.`;
  throw PersonaError.of("unsupported", message);
}
