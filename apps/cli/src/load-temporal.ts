import { PersonaError } from "@personakit/core";
import { resolvePackage } from "@personakit/runtime";
import type { Meeting } from "@personakit/temporal";

const PACKAGE = "@personakit/temporal";

/** The flags that say where a run and its workers meet. */
export interface TemporalFlags {
  readonly temporal?: string;
  readonly store?: string;
  readonly queue?: string;
}

/** The place that the flags name, or else the one that a run was started at. */
export function meetingOf(
  { temporal, store, queue }: TemporalFlags,
  saved?: Readonly<Record<string, string>>,
): Meeting | undefined {
  const meeting = {
    address: temporal ?? saved?.address,
    store: store ?? saved?.store,
    queue: queue ?? saved?.queue,
  };
  if (meeting.address && meeting.store) return meeting as Meeting;
  if (Object.values(meeting).every((value) => value === undefined)) return undefined;
  throw PersonaError.of("usage", "Give both --temporal ADDRESS and --store URL.");
}

/** Loads the optional package from the first of these folders that has it installed. */
export async function loadTemporal(
  ...folders: string[]
): Promise<typeof import("@personakit/temporal")> {
  for (const folder of [...folders, "."]) {
    const url = await resolvePackage(PACKAGE, folder).catch(() => undefined);
    if (url) return import(url);
  }
  const message = `Temporal needs a package that is not installed here. Run: npm install --save-dev ${PACKAGE}`;
  throw PersonaError.of("no-temporal", message);
}
