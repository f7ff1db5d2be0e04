import { readSync, realpathSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type Adapter, createPolicy, type Hook, LIMITS, PersonaError } from "@personakit/core";
import { cleanText, FileTally, patternOf, stateFolder } from "@personakit/core/internal";
import { EXIT } from "../exit-codes.js";
import { HOSTS } from "../hosts.js";
import { openPersona, type PersonaOptions } from "../open-persona.js";
import { SAVING_BYTECODE } from "../quick-commands.js";
import { warmUp } from "../warm-up.js";

const MAX_INPUT = LIMITS.mcpMessageBytes;

/** Reads by descriptor, as setting up `process.stdin` takes longer than the decision. */
function readInput(): unknown {
  const chunks: Buffer[] = [];
  for (let size = 0, count = -1; count !== 0 && size <= MAX_INPUT; ) {
    const chunk = Buffer.allocUnsafe(65_536);
    try {
      count = readSync(0, chunk);
      size += count;
      chunks.push(Buffer.from(chunk.subarray(0, count)));
    } catch (error) {
      // The host may hand over a descriptor that does not wait for data.
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  const text = cleanText(Buffer.concat(chunks).toString(), MAX_INPUT, "standard input");
  try {
    return JSON.parse(text);
  } catch {
    throw PersonaError.of(
      "bad-hook-input",
      "The input is not JSON. Send one event of the host's hook.",
    );
  }
}

async function findHook(
  name: string | undefined,
): Promise<Pick<Adapter, "protect"> & { hook: Hook }> {
  const [first] = HOSTS.keys();
  const wanted = name ?? first ?? "";
  const builtIn = HOSTS.get(wanted.toLowerCase());
  const { hook, protect } = builtIn
    ? { hook: await builtIn.hook?.(), protect: undefined }
    : await (await import("@personakit/runtime")).loadAdapter(wanted);
  if (hook) return { hook, protect };
  throw PersonaError.of("unsupported", `The adapter ${wanted} has no hook. Use persona run.`);
}

/** `persona hook`: answers one event of a host. Any error ends in status 2, which blocks the call. */
export async function hook(
  argument: string,
  options: PersonaOptions & { readonly adapter?: string },
): Promise<void> {
  process.exitCode = EXIT.badInput;
  process.once(SAVING_BYTECODE, warmUp);
  const event = readInput();
  const { hook: host, protect: settings = [] } = await findHook(options.adapter);
  // A hook starts wherever the model's shell has gone, which must not pick the persona or the root.
  process.chdir(host.projectFolder?.(process.env) || ".");
  const { persona, root } = openPersona(argument, options);
  const program = dirname(realpathSync(process.argv[1] ?? ""));
  const { env } = process;
  const protect = [...settings, ...(host.protect?.(program, env) ?? [])];
  // The usual place of the counts is always protected.
  if (env.XDG_STATE_HOME) protect.push(patternOf(stateFolder(env)));
  const tally = new FileTally(persona.path ?? persona.name, host.session?.(event), env);
  const answer = await host.answer(createPolicy(persona, { root, protect, tally }), event);
  if (answer === undefined)
    throw PersonaError.of(
      "invalid-adapter",
      "The adapter's hook gave no answer. Return a JSON value.",
    );
  writeFileSync(1, `${JSON.stringify(answer)}\n`);
  process.exitCode = EXIT.ok;
}
