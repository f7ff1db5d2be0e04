import type { Turn } from "@personakit/core";
import type { Block, Sandbox } from "@personakit/sandbox";

/** Opens a sandbox that tells of its blocks. */
type Open = (onBlock: (block: Block) => void) => Sandbox;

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
  open: Open,
  { lifetime }: Turn,
  onBlock: (block: Block) => void,
): TurnSandbox {
  if (!lifetime || lifetime.aborted) {
    const sandbox = open(onBlock);
    return { sandbox, release: sandbox.close };
  }
  const shared = byLifetime.get(lifetime) ?? share(open, lifetime);
  shared.onBlock = onBlock;
  shared.untold.splice(0).forEach(onBlock);
  return {
    sandbox: shared.sandbox,
    async release() {
      shared.onBlock = undefined;
    },
  };
}

function share(open: Open, lifetime: AbortSignal): Shared {
  const tell = (block: Block): void =>
    shared.onBlock ? shared.onBlock(block) : void shared.untold.push(block);
  const shared: Shared = {
    sandbox: open(tell),
    untold: [],
    onBlock: undefined,
  };
  lifetime.addEventListener("abort", () => void shared.sandbox.close().catch(() => {}));
  byLifetime.set(lifetime, shared);
  return shared;
}
