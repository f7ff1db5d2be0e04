import { PersonaError } from "@personakit/core";
import { loadClientConnectConfig } from "@temporalio/envconfig";

/** Where a run and its workers meet. TLS, an API key and the namespace come from `TEMPORAL_*`. */
export interface Meeting {
  /** The server's `HOST:PORT`. */
  readonly address: string;
  /** `file:///FOLDER` or `s3://BUCKET/PREFIX`. */
  readonly store: string;
  /** Temporal's task queue. Runs go only to the workers of theirs. Defaults to `personakit`. */
  readonly queue?: string | undefined;
}

/** The task queue of a meeting. */
export const queueOf = ({ queue = "personakit" }: Meeting): string => queue;

type Settings = ReturnType<typeof loadClientConnectConfig>["connectionOptions"];

/** Connects with the user's settings for Temporal, and explains a failure. */
export async function connect<Connection>(
  { address }: Meeting,
  open: (settings: Settings) => Promise<Connection>,
): Promise<{ connection: Connection; namespace: string }> {
  try {
    const { connectionOptions, namespace = "default" } = loadClientConnectConfig();
    return { connection: await open({ ...connectionOptions, address }), namespace };
  } catch (error) {
    // The worker's library wraps the reason in a dump of its own types.
    const { message: said, cause } = error as Error & { cause?: { details?: string } };
    const reason = cause?.details || said.replace(/^tonic::.*message: "([^"]+)".*/s, "$1");
    const message = `Temporal does not answer at ${address}: ${reason}. Start it with \`temporal server start-dev\`, or check the address and the TEMPORAL_* variables.`;
    throw PersonaError.of("no-temporal", message);
  }
}
