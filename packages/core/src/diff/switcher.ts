import { PersonaError } from "../diagnostics.js";
import type { Persona } from "../persona/persona.js";
import { type AccessDiff, type DiffOptions, diffAccess } from "./diff-access.js";

/** A switch that has been asked for, and has changed nothing yet. */
export interface SwitchProposal {
  readonly to: Persona;
  readonly by: "person" | "model";
  readonly diff: AccessDiff;
  /** False only for a model's switch that widens nothing, under `transitions.confirm: false`. */
  readonly needsPerson: boolean;
}

/** Options of a `Switcher`. Those of `diffAccess` shape each proposal's diff. */
export interface SwitcherOptions extends DiffOptions {
  /** The first persona. Without one, the default. */
  readonly active?: Persona | undefined;
  /** What `clear` returns to. Without one, no persona: the host's own model and full toolset. */
  readonly default?: Persona | undefined;
}

/** Which persona one conversation has, and how that may change. */
export class Switcher {
  readonly default: Persona | undefined;
  readonly #options: DiffOptions;
  #active: Persona | undefined;
  #pending: SwitchProposal | undefined;
  readonly #flagged = new Set<string>();
  #switched = false;

  constructor(options: SwitcherOptions = {}) {
    this.default = options.default;
    this.#options = options;
    this.#active = options.active ?? this.default;
  }

  /** Undefined is no persona. */
  get active(): Persona | undefined {
    return this.#active;
  }

  /** The files that were flagged as important, oldest first. */
  get flagged(): readonly string[] {
    return [...this.#flagged];
  }

  /** What to tell the model in its first turn after a switch, until `handedOver` is called. */
  get handover(): string | undefined {
    if (!this.#switched || this.#flagged.size === 0) return undefined;
    const files = this.flagged.map((path) => JSON.stringify(path)).join(", ");
    return `The persona has changed. Files flagged as important earlier: ${files}.`;
  }

  /** Whether the active persona's `transitions` let a model ask for this one. */
  allowsTransition(name: string): boolean {
    const allowed = this.#active?.transitions?.allowed;
    return allowed?.some((each) => each.toLowerCase() === name.toLowerCase()) ?? true;
  }

  /**
   * Describes a switch, and makes any earlier proposal stale.
   *
   * @throws PersonaError `transition-refused` when `transitions` forbids a model's switch.
   */
  propose(to: Persona, by: SwitchProposal["by"] = "person"): SwitchProposal {
    const { name, transitions } = this.#active ?? {};
    if (by === "model" && !this.allowsTransition(to.name)) {
      const allowed = transitions?.allowed?.join(", ") || "no other persona";
      const message = `The transitions of ${name} lead to ${allowed}. Only the user can switch to ${to.name}.`;
      throw PersonaError.of("transition-refused", message);
    }
    const diff = diffAccess(this.#active, to, this.#options);
    const needsPerson = by === "person" || diff.widens || transitions?.confirm !== false;
    this.#pending = Object.freeze({ to, by, diff, needsPerson });
    return this.#pending;
  }

  /**
   * Makes the switch. Where the proposal `needsPerson`, call this only on a person's word.
   *
   * @throws PersonaError `stale-proposal` when it was answered, replaced or overtaken by `clear`.
   */
  confirm(proposal: SwitchProposal): void {
    if (proposal !== this.#pending) {
      const message = `The proposal to switch to ${proposal.to.name} is no longer open. Propose it again.`;
      throw PersonaError.of("stale-proposal", message);
    }
    this.#activate(proposal.to);
  }

  /** Closes the proposal, and changes nothing else. */
  decline(proposal: SwitchProposal): void {
    if (proposal === this.#pending) this.#pending = undefined;
  }

  /** Returns to the default without a proposal, so it is for a person's own command only. */
  clear(): void {
    this.#activate(this.default);
  }

  /** Marks a file, to be named to each later persona. */
  flag(path: string): void {
    this.#flagged.add(path);
  }

  /** Notes that the active persona has been given the `handover`. */
  handedOver(): void {
    this.#switched = false;
  }

  #activate(persona: Persona | undefined): void {
    this.#switched ||= persona !== this.#active;
    this.#active = persona;
    this.#pending = undefined;
  }
}
