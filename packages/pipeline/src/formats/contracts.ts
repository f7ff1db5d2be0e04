import { isMapping, type Located } from "@personakit/core/internal";
import type { Contract } from "../model/contract.js";
import type { Output } from "../model/pipeline.js";
import type { Reader } from "./reader.js";
import { CONTRACT, HANDOVER, REFUSED_CONTRACTS } from "./schema.js";

/** A step's `handover.contracts`, or else its `handover.contract`. */
export function readContracts(reader: Reader, handover: Located, first?: Output): Contract[] {
  const { contract, contracts } = reader.block(handover, HANDOVER) ?? {};
  const read = (node: Located) => readContract(reader, node, first);
  if (contracts?.length) {
    if (contract) reader.warn(handover.at("contract"), "no-effect", "`contracts` replaces this.");
    return reader.each(handover.at("contracts"), read);
  }
  const only = contract ? read(handover.at("contract")) : undefined;
  return only ? [only] : [];
}

function readContract(reader: Reader, node: Located, first?: Output): Contract | undefined {
  const kind = String(node.at("type").value);
  if (REFUSED_CONTRACTS.includes(kind)) {
    return reader.refuse(node.at("type"), `type: ${kind}`, "a kind of contract");
  }
  const contract = reader.block(node, CONTRACT);
  if (!contract) return undefined;
  const { type, on_failure, command, dir = "." } = contract;
  const onFailure = on_failure === "continue" ? "warn" : on_failure;
  const rounds = contract.max_retries ?? 1;
  const rework = onFailure === "rework" ? { step: contract.rework_step, rounds } : undefined;
  const failure = { onFailure, rework };
  if (type === "test_suite") {
    if (!command) return reader.fail(node, "A test_suite contract needs a `command`.");
    const folder = dir === "project_root" ? "." : reader.path(node.at("dir"), dir);
    return { type, command, dir: folder, ...failure };
  }
  const written = contract.source ?? first?.path;
  if (!written) return reader.fail(node, "Give this contract a `source`, or its step an output.");
  const source = reader.path(node.at("source"), written);
  if (type === "non_empty_file") return { type, source, ...failure };
  const schema = readSchema(reader, node);
  return schema && { type, source, schema, ...failure };
}

function readSchema(reader: Reader, contract: Located): Record<string, unknown> | undefined {
  const inline = contract.at("schema");
  const file = contract.at("schema_path");
  if ((inline.value === undefined) === (file.value === undefined)) {
    return reader.fail(contract, "A json_schema contract needs either `schema` or `schema_path`.");
  }
  const node = inline.value === undefined ? file : inline;
  let schema = node === file ? reader.file(file) : inline.value;
  if (schema === undefined) return undefined;
  try {
    if (typeof schema === "string") schema = JSON.parse(schema);
  } catch (error) {
    return reader.fail(node, `The schema is not valid JSON: ${(error as Error).message}`);
  }
  return isMapping(schema) ? schema : reader.fail(node, "The schema must be a JSON object.");
}
