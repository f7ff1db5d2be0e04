import { basename, dirname, resolve } from "node:path";
import {
  createPolicy,
  type Diagnostic,
  type FileSystem,
  findProjectRoot,
  hasLimits,
  nodeFileSystem,
  type Persona,
  type Policy,
} from "@personakit/core";
import { defaultValue, isModelVariant, type PromptContext, toolKey } from "./context.js";
import { nested, spend, spendText } from "./engine/budget.js";
import { takes } from "./engine/built-in.js";
import { compileTemplate, type Template } from "./engine/compile.js";
import { contains } from "./engine/operators.js";
import { asString, callable, fromData, itemsOf, spellings, type Value } from "./engine/values.js";
import { BUILT_IN_FRAGMENTS } from "./sources/built-in-fragments.js";
import {
  type Bounds,
  isUnhiddenIn,
  locatePrompt,
  type PromptSource,
  readClean,
  resolveFragment,
  type Written,
} from "./sources/files.js";
import { loadProjectVars } from "./sources/project-vars.js";
import { holdToReadLimits } from "./sources/read-limits.js";
import { fail, TemplateError } from "./template-error.js";

/** Options of `renderPrompt`. */
export interface RenderOptions {
  /** This turn's variables. `toolContext` gives the ones about tools and skills. */
  readonly context?: PromptContext;
  /** Bounds the files that are read. Defaults to the project root of `cwd`. */
  readonly root?: string;
  /** Defaults to the working directory. */
  readonly cwd?: string;
  /** More templates for `transclude`, by name. They replace built-in ones. */
  readonly fragments?: Readonly<Record<string, string>>;
  readonly fs?: FileSystem;
}

/** What is kept of a persona between turns. */
interface Compiled {
  prompt?: Template;
  source?: PromptSource;
  readonly fragments: Map<string, { text: string; template: Template }>;
}

interface Fragment {
  readonly id: string;
  readonly text: string;
  readonly folder?: string;
}

const compiledPrompts = new WeakMap<Written, Compiled>();

/** Looking for a file costs about as much as this many steps of evaluation. */
const FILE_STEPS = 500;

/** In these, `in` finds a tool by any spelling, so that one prompt serves every host. */
const TOOL_LISTS = ["tools", "denied_tools"];

const fragmentName = (path: string): string => path.replace(/^mew:\/\/|\.md$/g, "");

/** One render of one persona: its variables, functions and fragments. */
export class Rendering {
  readonly diagnostics: Diagnostic[] = [];
  private readonly compiled: Compiled;
  private readonly values = new Map<string, Value | undefined>();
  private readonly open: Fragment[] = [];
  private knownBounds: Bounds | undefined;
  private policy: Policy | undefined;

  constructor(
    private readonly persona: Persona,
    private readonly written: Written,
    private readonly options: RenderOptions,
  ) {
    const known = compiledPrompts.get(written);
    this.compiled = known ?? { fragments: new Map() };
    if (!known) compiledPrompts.set(written, this.compiled);
  }

  render(): string {
    this.compiled.prompt ??= compileTemplate(this.written.prompt);
    return this.compiled.prompt(this.global);
  }

  get source(): PromptSource {
    this.compiled.source ??= locatePrompt(this.written, this.options.fs ?? nodeFileSystem);
    return this.compiled.source;
  }

  private get bounds(): Bounds {
    const { fs = nodeFileSystem, cwd = ".", root } = this.options;
    this.knownBounds ??= { fs, cwd: resolve(cwd), root: resolve(root ?? findProjectRoot(cwd, fs)) };
    return this.knownBounds;
  }

  /** Values are made on first use, so a template pays only for those that it names. */
  private readonly global = (name: string): Value | undefined => {
    let value = this.values.get(name);
    if (value === undefined) {
      const work = this.functionNamed(name);
      const data = work ? undefined : this.data(name);
      if (work) value = callable(takes("", (argument) => work(asString(argument))));
      else if (data !== undefined) value = fromData(data, `"${name}"`);
      if (TOOL_LISTS.includes(name) && Array.isArray(value)) spellings.set(value, toolKey);
      this.values.set(name, value);
    }
    return value;
  };

  private data(name: string): unknown {
    const { context = {}, cwd = "." } = this.options;
    if (Object.hasOwn(context, name) && context[name] !== undefined) return context[name];
    if (name === "cwd") return resolve(cwd);
    if (name === "project_vars") return loadProjectVars(this.bounds, this.diagnostics);
    return defaultValue(name, this.persona);
  }

  private functionNamed(name: string): ((argument: string) => Value) | undefined {
    switch (name) {
      case "has_tool":
        return (tool) => contains(tool, itemsOf(this.global("tools")));
      case "has_skill":
        return (skill) => itemsOf(this.global("skills")).includes(skill);
      case "has_mcp":
        return (server) => itemsOf(this.global("mcp_servers")).includes(server);
      case "is_model_variant":
        return (variant) => isModelVariant(asString(this.global("provider_id")), variant);
      case "transclude":
        return (path) => this.transclude(path);
      default:
        return undefined;
    }
  }

  private findFragment(path: string): Fragment | undefined {
    const name = fragmentName(path);
    const named = Object.entries({ ...BUILT_IN_FRAGMENTS, ...this.options.fragments });
    spend(named.length);
    const text = named.findLast(([key]) => fragmentName(key) === name)?.[1];
    if (text !== undefined) return { id: `mew://${name}`, text };
    spend(FILE_STEPS);
    if (path.startsWith("mew://")) return undefined;
    const home = this.source.folder ?? this.bounds.root;
    try {
      const file = resolveFragment(path, this.open.at(-1)?.folder ?? home, home, this.bounds);
      if (hasLimits(this.persona)) this.checkRead(file, home);
      return { id: file, text: readClean(this.bounds.fs, file), folder: dirname(file) };
    } catch (error) {
      if (error instanceof TemplateError) throw error;
      return fail(`Cannot transclude "${path}": ${(error as Error).message.replace(/\.$/, "")}`);
    }
  }

  private checkRead(file: string, home: string): void {
    const { fs, root } = this.bounds;
    this.policy ??= createPolicy(this.persona, { root, fs });
    const own = /^persona\.md$/i.test(basename(this.source.file ?? "")) && home !== root;
    holdToReadLimits(this.policy, {
      file,
      own: own && isUnhiddenIn(fs, file, home),
      through: this.open.filter(({ folder }) => folder).map(({ id }) => id),
    });
  }

  private transclude(path: string): string {
    const fragment = this.findFragment(path);
    if (!fragment) {
      // mew bundles more fragments than we do, and a persona is still useful without them.
      const message = `There is no fragment ${path}, so it is left out. Remove it, or have the host supply it.`;
      if (!this.diagnostics.some((known) => known.message === message)) {
        const file = this.written.path;
        this.diagnostics.push({ severity: "warning", code: "unknown-fragment", message, file });
      }
      return "";
    }
    const { id, text } = fragment;
    const chain = this.open.map((each) => each.id);
    if (chain.includes(id)) fail(`Fragments form a cycle: ${[...chain, id].join(" → ")}`);
    spendText(text.length);
    this.open.push(fragment);
    try {
      let cached = this.compiled.fragments.get(id);
      if (cached?.text !== text) {
        cached = { text, template: compileTemplate(text) };
        this.compiled.fragments.set(id, cached);
      }
      const { template } = cached;
      return nested(() => template(this.global));
    } catch (error) {
      if (error instanceof TemplateError && error.line !== undefined) error.fragment ??= id;
      throw error;
    } finally {
      this.open.pop();
    }
  }
}
