export const REVISION = "2026-07-28";
export const KEY = "io.modelcontextprotocol/";
export const HEADERS = {
  accept: "application/json, text/event-stream",
  "content-type": "application/json",
};
export const ENVELOPE = {
  [`${KEY}protocolVersion`]: REVISION,
  [`${KEY}clientInfo`]: { name: "test", version: "1" },
  [`${KEY}clientCapabilities`]: {},
};

/** Sends one request of the 2026 revision. A header that is `undefined` is left out. */
export function post(url, method, params = {}, headers = {}) {
  const mirrored = { "mcp-protocol-version": REVISION, "mcp-method": method };
  const all = { ...HEADERS, ...mirrored, "mcp-name": params.name, ...headers };
  const _meta = { ...ENVELOPE, ...params._meta };
  return fetch(url, {
    method: "POST",
    headers: Object.entries(all).filter(([, value]) => value !== undefined),
    body: JSON.stringify({ jsonrpc: "2.0", id: "mine", method, params: { ...params, _meta } }),
  });
}

/** The messages of a response, whether it is JSON or a stream. */
export async function eventsOf(response) {
  const lines = (await response.text()).matchAll(/^(?:data: )?(\{.*)$/gm);
  return [...lines].map(([, json]) => JSON.parse(json));
}
