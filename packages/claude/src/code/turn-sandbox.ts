import type { Turn } from "@personakit/core";
import type { Block, Sandbox } from "@personakit/sandbox";
import type { Plan } from "./plan.js";

/** A sandbox as one turn has it. */
interface TurnSandbox {
  readonly sandbox: Sandbox;
  /** Closes it, unless later turns share it. */
  release(): Promise<void>;
}

/** A sandbox that outlasts its turns. What it blocks between two of them is told in the next. */
interface Shared {
  readonly sandbox: Sandbox;
  readonly untold: Block[];
  onBlock: ((block: Block) => void) | undefined;
}

const byLifetime = new WeakMap<AbortSignal, Shared>();

/** Opens a turn's sandbox, or takes up the one of its `lifetime`. */
export function sandboxOfTurn(
  plan: Plan,
  { lifetime }: Turn,
  onBlock: (block: Block) => void,
): TurnSandbox {
  if (!lifetime || lifetime.aborted) {
    const sandbox = plan.sandbox.open(plan.executable, onBlock);
    return { sandbox, release: sandbox.close };
  }
  const shared = byLifetime.get(lifetime) ?? share(plan, lifetime);
  shared.onBlock = onBlock;
  shared.untold.splice(0).forEach(onBlock);
  return {
    sandbox: shared.sandbox,
    async release() {
      shared.onBlock = undefined;
    },
  };
}

function share(plan: Plan, lifetime: AbortSignal): Shared {
  const tell = (block: Block): void =>
    shared.onBlock ? shared.onBlock(block) : void shared.untold.push(block);
  const shared: Shared = {
    sandbox: plan.sandbox.open(plan.executable, tell),
    untold: [],
    onBlock: undefined,
  };
  lifetime.addEventListener("abort", () => void shared.sandbox.close().catch(() => {}));
  byLifetime.set(lifetime, shared);
  return shared;
}
