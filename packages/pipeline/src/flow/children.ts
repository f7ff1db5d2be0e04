import type { Branch, ChildCall, SubPipeline } from "../model/control.js";
import { ARTIFACTS_FOLDER } from "../model/pipeline.js";
import { textsOfCall } from "../model/steps.js";
import { asText, asValue, fieldOf } from "../placeholders/json-values.js";
import { fillText, type PlaceholderValues, placeholdersIn } from "../placeholders/syntax.js";
import { declaredInputs } from "./handover.js";
import type { FlowRequest, FlowResult } from "./ports.js";
import { cloneStepOf, ended, firstOfEach, type StepRecord } from "./records.js";
import { readText, readValues } from "./references.js";
import { schedule } from "./schedule.js";
import type { Scope, Visit } from "./scope.js";

/** Runs a child with these values for its item. */
type StartChild = (
  name: string,
  path: string,
  item: PlaceholderValues,
  failureIsFinal: boolean,
  items?: number,
) => Promise<FlowResult>;

/** Runs a step's pipeline, once or for each item. */
export async function runSubPipeline(
  scope: Scope,
  visit: Visit,
  call: SubPipeline,
): Promise<StepRecord> {
  const start = await prepareChildren(scope, visit, call);
  if (typeof start !== "function") return scope.close(visit, start);
  if (call.iterate) return runItems(scope, visit, call, call.iterate, start);
  const result = await start(call.name, visit.path, {}, visit.failureIsFinal);
  noteChild(scope, visit, result);
  const { status, error, outputs, artifacts } = result;
  const handsOn = firstOfEach([...outputs, ...artifacts], ({ name }) => name);
  return scope.close(visit, { ...ended(status, error), handsOn });
}

/** Runs the pipeline of the case that matches. */
export async function runBranch(scope: Scope, visit: Visit, branch: Branch): Promise<StepRecord> {
  const value = await readText(scope, visit.step, branch.on);
  if (typeof value !== "string") return scope.close(visit, value);
  const name = branch.cases[Object.hasOwn(branch.cases, value) ? value : "default"];
  if (name === undefined) {
    const error = `No case is ${JSON.stringify(value.slice(0, 200))}. Add it, or a \`default\`, to \`cases\`.`;
    return scope.close(visit, ended("failed", error));
  }
  if (name === "skip") return scope.close(visit, ended("skipped"));
  return runSubPipeline(scope, visit, { ...branch, type: "pipeline", name });
}

/** The values of the `item` and `item.FIELD` placeholders in some texts. An absent field has none. */
export function itemValues(
  item: unknown,
  texts: readonly string[],
): Record<string, string | undefined> {
  const names = texts.flatMap(placeholdersIn).filter((name) => /^item(?:\.|$)/.test(name));
  return Object.fromEntries(
    names.map((name) => {
      const value = fieldOf(item, name.slice("item".length));
      return [name, value === undefined ? undefined : asText(value)];
    }),
  );
}

async function runItems(
  scope: Scope,
  visit: Visit,
  call: SubPipeline,
  { over, atOnce, onFailure }: NonNullable<SubPipeline["iterate"]>,
  start: StartChild,
): Promise<StepRecord> {
  const text = await readText(scope, visit.step, over);
  if (typeof text !== "string") return scope.close(visit, text);
  const items = asValue(text);
  if (!Array.isArray(items) || items.length > scope.plan.mostItems) {
    const error = Array.isArray(items)
      ? `\`over\` has ${items.length} items, and the limit is ${scope.plan.mostItems}. Split the list.`
      : `\`over\` must give a JSON array, and gave ${JSON.stringify(text.slice(0, 200))}.`;
    return scope.close(visit, ended("failed", error));
  }
  const goesOn = onFailure === "continue";
  const results: (FlowResult | undefined)[] = items.map(() => undefined);
  const tasks = items.map((item, index) => ({
    id: `${visit.path}[${index}]`,
    after: [],
    item,
    index,
  }));
  await schedule(
    tasks,
    Math.min(atOnce, scope.plan.concurrency),
    async ({ id: path, item, index }) => {
      const values = itemValues(item, [call.name, ...textsOfCall(call)]);
      const absent = Object.keys(values).find((name) => values[name] === undefined);
      const failureIsFinal = goesOn || visit.failureIsFinal;
      let result: FlowResult;
      if (absent) {
        const error = `Item ${index} has no {{ ${absent} }}: ${asText(item).slice(0, 200)}`;
        await scope.close({ ...visit, path, failureIsFinal }, ended("failed", error));
        result = unstarted(path, ended("failed", error));
      } else
        result = await start(
          call.name,
          path,
          values as PlaceholderValues,
          failureIsFinal,
          items.length,
        );
      results[index] = result;
      // A rejected item is work that is not to be done, which says nothing of the others.
      return result.status !== "stopped" && (goesOn || result.status !== "failed");
    },
  );

  for (const result of results) if (result) noteChild(scope, visit, result);
  const halted =
    results.find((each) => each?.status === "stopped") ??
    results.find((each) => each?.status === "failed" && !goesOn);
  if (halted) return scope.close(visit, ended(halted.status, halted.error));
  const collected = results.map((each) => (each?.status === "completed" ? each.outputs : null));
  const { path, failureIsFinal } = visit;
  return scope.ports.runStep({ kind: "collect", path, failureIsFinal, items: collected });
}

/** The result of a child that could not start, for the reason in the record at `path`. */
function unstarted(path: string, { status, error }: StepRecord): FlowResult {
  const nothing = { outputs: [], artifacts: [], lastInLanes: [] };
  return { ...nothing, status: status === "stopped" ? status : "failed", error, paths: [path] };
}

function noteChild(scope: Scope, { inner }: Visit, { paths, lastInLanes }: FlowResult): void {
  for (const path of paths) inner.push(path);
  for (const path of lastInLanes) scope.lastInLanes.set(path, path);
}

/** Works out what all of a step's children share, or gives its record if something is missing. */
async function prepareChildren(
  scope: Scope,
  visit: Visit,
  call: ChildCall,
): Promise<StartChild | StepRecord> {
  const { step } = visit;
  const declared = declaredInputs(scope, step);
  if (!Array.isArray(declared)) return declared;
  const upstream = scope.upstreamOf(step);
  const injected = [...declared];
  for (const name of call.inject) {
    const artifact = upstream.find((each) => each.name === name);
    if (!artifact)
      return ended("failed", `No step before it handed over ${name}, which \`inject\` names.`);
    injected.push({ artifact, path: `${ARTIFACTS_FOLDER}/${name}`, listed: true });
  }
  const read = await readValues(scope, step, textsOfCall(call));
  if ("status" in read) return read;
  const inherited = firstOfEach(upstream, ({ step: from, name }) => `${from}/${name}`);

  return async (name, path, item, failureIsFinal, items) => {
    const fill = (text: string) => fillText(text, { ...read.values, ...item });
    const env = Object.entries(call.env).map(([key, value]) => [key, fill(value)]);
    let { repository } = scope.request;
    if (call.repository !== undefined) {
      const pin = { kind: "pin", path: cloneStepOf(path), failureIsFinal } as const;
      const record = await scope.ports.runStep({ ...pin, url: fill(call.repository).trim() });
      if (!record.pinned) return unstarted(pin.path, record);
      repository = record.pinned;
    }
    const request: FlowRequest = {
      ...{ path, inherited, injected, failureIsFinal, items, repository },
      pipeline: fill(name),
      runId: scope.request.runId,
      input: call.input === undefined ? scope.request.input : fill(call.input),
      env: { ...scope.request.env, ...Object.fromEntries(env) },
      timeoutMs: call.timeoutMs,
    };
    const own = await scope.ports.runChild(request);
    const result = withExtracts(own, request.pipeline, call.extract);
    if (items === undefined || result.status === own.status) return result;
    // None of this item's steps failed, so the item needs a record of its own.
    await scope.close({ ...visit, path, failureIsFinal }, ended("failed", result.error));
    return { ...result, paths: [path, ...result.paths] };
  };
}

function withExtracts(result: FlowResult, child: string, names: readonly string[]): FlowResult {
  if (result.status !== "completed") return result;
  const artifacts = [...result.artifacts];
  for (const name of names) {
    const artifact = [...result.outputs, ...result.artifacts].find((each) => each.name === name);
    if (!artifact)
      return {
        ...result,
        status: "failed",
        error: `${child} made no ${name}, which \`extract\` names.`,
      };
    artifacts.push({ ...artifact, name: `${child}.${name}` });
  }
  return { ...result, artifacts };
}
