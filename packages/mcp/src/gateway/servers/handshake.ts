import { DISCOVER, type Era, META, MODERN_VERSION, metaOf } from "../../protocol/eras.js";
import type { Fields } from "../../protocol/json.js";
import { CODES, INITIALIZED, type Response } from "../../protocol/messages.js";
import { waitAtMost } from "../../wait.js";
import { envelopeFor, ModernServer } from "../eras/modern-server.js";
import type { Upstream } from "./upstream.js";

/** Some legacy servers ignore all that comes before `initialize`. */
const PROBE_WAIT_MS = 5000;

/**
 * Finds the server's era, trying `first` first. Gives its greeting as `initialize` would.
 *
 * @param hello The parameters of `initialize`.
 */
export async function shakeHands(
  upstream: Upstream,
  hello: Fields,
  first: Era,
  client: Era,
): Promise<Omit<Response, "id">> {
  const envelope = envelopeFor(hello);
  const discover = (): Promise<Response> =>
    upstream.request(DISCOVER, { _meta: envelope }).response;
  const probe = first === "modern" ? discover() : undefined;
  let found = probe && (await waitAtMost(PROBE_WAIT_MS, probe));
  if (!isModern(found)) {
    const answer = await upstream.request("initialize", hello).response;
    if (answer.result) upstream.send({ method: INITIALIZED });
    if (answer.result || answer.error?.code === CODES.closed) return answer;
    found = await waitAtMost(PROBE_WAIT_MS, probe ?? discover());
    if (!isModern(found)) return answer;
  }
  // A legacy client gets every log message until it sets a level.
  const logs = client === "legacy" && { [META.logLevel]: "debug" };
  upstream.modern = new ModernServer(upstream, { ...envelope, ...logs });
  const { capabilities, instructions } = found?.result ?? {};
  const serverInfo = metaOf(found?.result)[META.serverInfo];
  return { result: { capabilities, instructions, ...(serverInfo ? { serverInfo } : {}) } };
}

function isModern(answer: Response | undefined): boolean {
  const versions = answer?.result?.supportedVersions;
  return Array.isArray(versions) && versions.includes(MODERN_VERSION);
}
