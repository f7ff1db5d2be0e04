import type { Approval, Persona, SwitchProposal } from "@personakit/core";
import type { LaunchOptions } from "../launch-persona.js";

/** Options of `startChat`. Those of `launchPersona` hold for every persona in the chat. */
export interface ChatOptions extends LaunchOptions {
  /** Shows a switch to a person. Without it, a switch that needs one is declined. */
  readonly confirmSwitch?: ((proposal: SwitchProposal) => Promise<boolean>) | undefined;
  /** Answers a persona's `ask`, and the host's own approvals. Without it, they are refusals. */
  readonly approve?: ((question: Approval) => Promise<boolean>) | undefined;
  /** Called after each switch, whoever asked for it. */
  readonly onSwitch?: ((persona: Persona) => void) | undefined;
  /** Changes each persona before it is compared or launched, as `--allow-domain` does. */
  readonly adjust?: ((persona: Persona) => Persona) | undefined;
}
