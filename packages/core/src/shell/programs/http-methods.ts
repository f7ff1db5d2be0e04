import type { Word } from "../words.js";
import type { ProgramCall } from "./program.js";

/**
 * A request's arguments with its method spelt out after `option`, in both letter cases. The method
 * is the one that the call names, or else `implied`.
 */
export function withMethod(call: ProgramCall, option: string, implied: Word | undefined): Word[][] {
  const method = call.values(option).at(-1) ?? implied;
  if (method === undefined) return [];
  return [method.toUpperCase(), method.toLowerCase()].map((name) => [option, name, ...call.args]);
}
