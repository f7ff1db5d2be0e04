import { PersonaError } from "@personakit/core";
import { Client, Connection, NamespaceNotFoundError } from "@temporalio/client";
import { connect, type Meeting } from "../connection.js";
import { largePayloads } from "../store/large-payloads.js";
import { openStore, type Store } from "../store/store.js";

/** A client of the server, and the store. */
export interface Reach {
  readonly client: Client;
  readonly store: Store;
}

/** Runs `work` with the server and the store at hand. */
export async function withClient<Result>(
  meeting: Meeting,
  work: (reach: Reach) => Promise<Result>,
): Promise<Result> {
  const store = await openStore(meeting.store);
  const { connection, namespace } = await connect(meeting, (settings) =>
    Connection.connect({ ...settings, connectTimeout: "5 s" }),
  );
  try {
    const client = new Client({ connection, namespace, dataConverter: largePayloads(store) });
    return await work({ client, store });
  } catch (error) {
    if (!(error instanceof NamespaceNotFoundError)) throw error;
    const message = `Temporal has no namespace ${namespace}. Create it, or set TEMPORAL_NAMESPACE.`;
    throw PersonaError.of("no-temporal", message);
  } finally {
    await connection.close();
  }
}
