import type { FlowRequest, FlowResult, StepRequest, ValueRequest } from "./ports.js";
import type { Artifact } from "./records.js";

type Named = { readonly file: string };

/** The files of the run folder that must be at hand for a request, or that a result hands on. */
export function filesNamedBy(message: StepRequest | FlowRequest | FlowResult): string[] {
  return [...new Set(namedBy(message).map(({ file }) => file))];
}

function namedBy(message: StepRequest | FlowRequest | FlowResult): readonly Named[] {
  const artifactsOf = (all: readonly { artifact: Artifact }[]) =>
    all.map(({ artifact }) => artifact);
  const referredTo = (all: Record<string, ValueRequest>) =>
    Object.values(all).flatMap(({ artifact, others = [] }) => [artifact, ...others]);
  if ("status" in message) return [...message.outputs, ...message.artifacts];
  if (!("kind" in message))
    return [...(message.inherited ?? []), ...artifactsOf(message.injected ?? [])];
  switch (message.kind) {
    case "work": {
      const { patch, saved, artifacts, given } = message.lane;
      const state = [patch && `patches/${patch}`, saved].flatMap((file) => (file ? { file } : []));
      return [
        ...state,
        ...artifacts,
        ...given,
        ...message.thread,
        ...artifactsOf(message.deliveries),
        ...referredTo(message.references),
      ];
    }
    case "collect":
      return message.items.flatMap((outputs) => outputs ?? []);
    case "aggregate":
      return referredTo(message.references);
    default:
      return [];
  }
}
