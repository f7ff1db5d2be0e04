import type { Located } from "@personakit/core/internal";
import * as v from "valibot";
import type { Contract, ContractKind } from "../model/contract.js";
import {
  CONTRACT,
  HANDOVER,
  JUDGEMENT,
  REFUSED_CONTRACTS,
  TEST_COUNT,
  TEST_PATTERNS,
} from "./contract-schema.js";
import { readSchema } from "./json-schema.js";
import { readJudgement, type StepFiles, warnOfBase } from "./judgement.js";
import type { Reader } from "./reader.js";
import { toMilliseconds } from "./values.js";

const JUDGE_TIMEOUT = "120s";

/** A step's `handover.contracts`, or else its `handover.contract`. */
export function readContracts(reader: Reader, handover: Located, files: StepFiles): Contract[] {
  const { contract, contracts } = reader.block(handover, HANDOVER) ?? {};
  const read = (node: Located) => readContract(reader, node, files);
  if (contracts?.length) {
    if (contract) reader.warn(handover.at("contract"), "no-effect", "`contracts` replaces this.");
    return reader.each(handover.at("contracts"), read);
  }
  const only = contract ? read(handover.at("contract")) : undefined;
  return only ? [only] : [];
}

function readContract(reader: Reader, node: Located, files: StepFiles): Contract | undefined {
  const type = String(node.at("type").value);
  if (REFUSED_CONTRACTS.includes(type)) {
    return reader.refuse(node.at("type"), `type: ${type}`, "a kind of contract");
  }
  if (type === "agent_review" || type === "llm_judge") {
    const keys = reader.block(node, JUDGEMENT);
    if (!keys) return undefined;
    const timeout = keys.timeout ?? JUDGE_TIMEOUT;
    return withFailure(readJudgement(reader, node, { ...keys, type }, files), { ...keys, timeout });
  }
  if (type === "test_diff" || type === "test_count_baseline") {
    const keys = reader.block(node, TEST_COUNT);
    if (!keys) return undefined;
    // Wave's default stands for "before this work".
    if (keys.base_ref !== "HEAD~1") warnOfBase(reader, node.at("base_ref"));
    const paths = readPattern(reader, node, "test_file_pattern");
    const declaration = readPattern(reader, node, "test_func_pattern");
    return withFailure(
      { type, maxDeletions: keys.max_test_deletions, files: paths, declaration },
      keys,
    );
  }
  const keys = reader.block(node, CONTRACT);
  return keys && withFailure(readPlain(reader, node, keys, files), keys);
}

/** A test count's own pattern, or else that of the manifest's `project:` block. */
function readPattern<Key extends keyof typeof TEST_PATTERNS>(
  reader: Reader,
  contract: Located,
  key: Key,
): v.InferOutput<(typeof TEST_PATTERNS)[Key]> | undefined {
  const node = [contract.at(key), reader.project?.at(key)].find((each) =>
    String(each?.value ?? ""),
  );
  if (!node) return undefined;
  const { success, output, issues } = v.safeParse(TEST_PATTERNS[key], node.value);
  return success ? output : reader.fail(node, `\`${key}\` must be ${issues[0].message}.`);
}

type Keys = v.InferOutput<typeof CONTRACT.schema>;

function withFailure(kind: ContractKind | undefined, keys: Keys): Contract | undefined {
  const { on_failure, max_retries: rounds = 1, rework_step: step, timeout } = keys;
  const onFailure = on_failure === "continue" ? "warn" : on_failure;
  const rework = onFailure === "rework" ? { step, rounds } : undefined;
  const timeoutMs = timeout === undefined ? undefined : toMilliseconds(timeout);
  return kind && { ...kind, onFailure, rework, timeoutMs };
}

function readPlain(
  reader: Reader,
  node: Located,
  keys: Keys,
  { outputs }: StepFiles,
): ContractKind | undefined {
  const { type, command, dir = "." } = keys;
  if (type === "test_suite") {
    if (!command) return reader.fail(node, "A test_suite contract needs a `command`.");
    return { type, command, dir: dir === "project_root" ? "." : reader.path(node.at("dir"), dir) };
  }
  const written = keys.source ?? outputs[0]?.path;
  if (!written) return reader.fail(node, "Give this contract a `source`, or its step an output.");
  const source = reader.path(node.at("source"), written);
  if (type === "non_empty_file") return { type, source };
  if ((keys.schema === undefined) === (keys.schema_path === undefined)) {
    return reader.fail(node, "A json_schema contract needs either `schema` or `schema_path`.");
  }
  const schema = readSchema(reader, node);
  return schema && { type: "json_schema", source, schema };
}
