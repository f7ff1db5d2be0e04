import { type Era, INPUT_REQUIRED, META, MODERN_VERSION, metaOf } from "../../protocol/eras.js";
import { type Fields, isFields } from "../../protocol/json.js";
import { CODES, type Response } from "../../protocol/messages.js";
import { startOfResult } from "../../protocol/peek.js";

/** The results that tell a modern client how long it may keep them. */
const CACHEABLE = /\/(?:list|read|discover)$|^skills\/get$/;
const LEGACY_NOT_FOUND = -32002;
const COMPLETE = Buffer.from('"resultType":"complete",');
const INPUT_REQUIRED_BYTES = Buffer.from(`"${INPUT_REQUIRED}"`);
const STRUCTURED_BYTES = Buffer.from('"structuredContent"');

/** A server's answer as the client may get it without being parsed. Undefined if it must be. */
export function lineFor(line: Buffer, server: Era, client: Era): Buffer | undefined {
  if (server === "modern") {
    const differs = client === "legacy" && line.includes(STRUCTURED_BYTES);
    return differs || line.includes(INPUT_REQUIRED_BYTES) ? undefined : line;
  }
  if (client === "legacy") return line;
  const start = startOfResult(line);
  return start
    ? Buffer.concat([line.subarray(0, start), COMPLETE, line.subarray(start)])
    : undefined;
}

/** An answer as the client's era spells it. */
export function answerFor(
  client: Era,
  method: string,
  { result, error }: Omit<Response, "id">,
): Omit<Response, "id"> {
  if (result) return { result: (client === "modern" ? toModern : toLegacy)(method, result) };
  const isRenumbered = client === "modern" && error?.code === LEGACY_NOT_FOUND;
  return { error: isRenumbered ? { ...error, code: CODES.params } : error };
}

/** The answer to `initialize`, as that to `server/discover`. */
export function discoveryOf(greeting: Fields): Fields {
  const { tasks: _legacyTasks, ...capabilities } = greeting.capabilities as Fields;
  return {
    supportedVersions: [MODERN_VERSION],
    capabilities,
    instructions: greeting.instructions,
    _meta: { ...metaOf(greeting), [META.serverInfo]: greeting.serverInfo },
  };
}

function toModern(method: string, result: Fields): Fields {
  const typed = { resultType: "complete", ...result };
  if (typed.resultType !== "complete" || !CACHEABLE.test(method)) return typed;
  // What a persona may see is not for a cache that others share.
  return { ttlMs: 0, ...typed, cacheScope: "private" };
}

/** Legacy clients refuse a structured result, or a whole list of tools, that is no object. */
function toLegacy(method: string, { resultType: _type, ...result }: Fields): Fields {
  const { tools, structuredContent } = result;
  if (method === "tools/list" && Array.isArray(tools)) {
    const fits = ({ outputSchema: schema }: Fields) =>
      !isFields(schema) || schema.type === "object";
    const shown = tools.map((tool) => (fits(tool) ? tool : { ...tool, outputSchema: undefined }));
    return { ...result, tools: shown };
  }
  return structuredContent === undefined || isFields(structuredContent)
    ? result
    : { ...result, structuredContent: { result: structuredContent } };
}
