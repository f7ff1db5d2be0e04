import { LIMITS } from "../../limits.js";
import { fillUnknown, isKnown, maySplit, Trust, type Word } from "../words.js";

/** Enough for a loop over the files of a folder. Further values count as unknown. */
const MAX_VALUES = 256;

const HARMLESS =
  /^(?:CI|NO_COLOR|FORCE_COLOR|CLICOLOR(?:_FORCE)?|COLORTERM|TERM|COLUMNS|LINES|LANG|LANGUAGE|LC_[A-Z]+|TZ|DEBUG|VERBOSE|LOG_LEVEL|NODE_ENV|NODE_NO_WARNINGS|RUST_BACKTRACE|RUST_LOG|CARGO_TERM_COLOR|PYTHON(?:UNBUFFERED|DONTWRITEBYTECODE|HASHSEED|UTF8)|CGO_ENABLED|GOOS|GOARCH|GOMAXPROCS|GIT_(?:TERMINAL_PROMPT|OPTIONAL_LOCKS|(?:AUTHOR|COMMITTER)_(?:NAME|EMAIL|DATE)))=|^(?:(?:GIT_|GH_)?PAGER=(?:cat)?|GIT_EDITOR=true)$/;

/** The shell acts on these, or they are commonly exported already, so setting one is enough. */
const SENSITIVE =
  /^(?:IFS|HOME|ENV|PS\d|PWD|OLDPWD|SHELL|TMPDIR|VISUAL|BROWSER|LESS\w*|CC|CXX|POSIXLY_CORRECT|PROMPT_COMMAND|path|cdpath|fpath|npm_\w+|\w+_proxy|(?:BASH|GIT_|GH_|LD_|DYLD_|NODE_|NPM_|XDG_|SSH_|PYTHON|PERL|RUBY|CARGO_|RUST|GO|AWS_|DOCKER_|KUBE)\w*|\w*(?:PATH|PAGER|EDITOR|IGNORE|OPTS|OPTIONS|FLAGS|_HOME|_PROXY|_CONFIG))$/;

const SET_BY_SHELL =
  /^(?:\d+|[@*_-]|REPLY|OPTARG|MAPFILE|FUNCNAME|OLDPWD|DIRSTACK|BASH_(?!VERS)\w+)$/;
const SHELL_ARRAYS = /^(?:BASH_\w+|COPROC|DIRSTACK|FUNCNAME|GROUPS|MAPFILE|PIPESTATUS)$/;
const NUMBERS =
  /^(?:[?$!#]|RANDOM|SRANDOM|SECONDS|LINENO|OPTIND|HISTCMD|PPID|E?UID|BASHPID|PIPESTATUS|EPOCHSECONDS)$/;

/** bash or zsh keeps these up itself, so they need not hold what was assigned. */
const SPECIAL =
  /^(?:(?:BASH|ZSH_|HIST|EPOCH|COMP_)\w*|\w+_PID|SHELLOPTS|SHLVL|GROUPS|COPROC|PWD|LINES|COLUMNS|E?GID|USERNAME|ARGC|MATCH|(?:CD|F|MAN|MAIL)?PATH|(?:cd|f|man|mail)?path|(?:pipe)?status|argv|match|reply|prompt|PROMPT\d?|PS\d)$/;

/** Whether the shell may refuse an assignment to this variable, or change it later by itself. */
export function isSpecial(name: string): boolean {
  return SPECIAL.test(name) || SET_BY_SHELL.test(name) || NUMBERS.test(name);
}

/** What a line may do that undoes what is otherwise known about its values. */
export type Upset =
  | "set any variable"
  | "change what is assigned"
  | "change the environment"
  | "change what programs do"
  | "read part of a numbered line";

/** Whether a value says more than its trust does. bash also expands a `~` after a colon. */
const isWorthListing = (value: Word): boolean =>
  value.length <= LIMITS.pathLength &&
  !value.includes(":~") &&
  (isKnown(value) || (!maySplit(value) && fillUnknown(value, "") !== ""));

/** Whether a `NAME=value` given to a program cannot change what it runs or touches. */
export function isHarmless(setting: Word): boolean {
  return HARMLESS.test(setting);
}

/** Whether setting this variable, even without `export`, can change what later commands do. */
export function isSensitive(name: string): boolean {
  return SENSITIVE.test(name);
}

/** Whether the shell does arithmetic on whatever this variable is set to. */
export function isInteger(name: string): boolean {
  return NUMBERS.test(name);
}

interface Variable {
  /** Undefined until the line assigns it. */
  trust: Trust | undefined;
  readonly values: Word[];
  /** Every value that the line may give it. Undefined when they cannot be listed. */
  all: Word[] | undefined;
  /** Its items, while every assignment gives the same ones. */
  items: readonly Word[] | undefined;
  /** The last pass that relied on `all` or `items`. */
  listedIn: number;
  /** The last pass that assigned it. */
  assignedIn: number;
  used: boolean;
  isArray: boolean;
  askedIfArray: boolean;
}

/** What a line may store in its variables, wherever and however often it does so. */
export class Variables {
  /** A variable changed after it was used, which a loop would notice. */
  stale = false;
  /** Surely declared with `-A` at this point of the line, so that a subscript is text and not arithmetic. */
  readonly associative = new Set<string>();
  /** Which walk over the line this is, from 1. */
  pass = 1;
  /** A value has stood in for a variable or a substitution. */
  followed = false;
  readonly #byName = new Map<string, Variable>();

  /** Without `followsValues`, every variable counts as unknown. */
  constructor(readonly followsValues: boolean) {}

  #get(name: string): Variable {
    let variable = this.#byName.get(name);
    if (!variable) {
      variable = {
        trust: undefined,
        values: [],
        all: [],
        items: undefined,
        listedIn: 0,
        assignedIn: 0,
        used: false,
        isArray: false,
        askedIfArray: false,
      };
      this.#byName.set(name, variable);
    }
    return variable;
  }

  #use(name: string): Variable {
    const variable = this.#get(name);
    variable.used = true;
    return variable;
  }

  /** Whether the line sets this variable anywhere, as far as is known yet. */
  isAssigned(name: string): boolean {
    return this.#use(name).trust !== undefined || SET_BY_SHELL.test(name);
  }

  /** Whether this pass has come by an assignment to it. */
  isAssignedYet(name: string): boolean {
    return this.#get(name).assignedIn === this.pass;
  }

  trustOf(name: string): Trust {
    const { trust } = this.#use(name);
    if (SET_BY_SHELL.test(name)) return Trust.wild;
    return trust ?? (NUMBERS.test(name) ? Trust.number : Trust.inherited);
  }

  /** Whether it may be an array. */
  isArray(name: string): boolean {
    const variable = this.#get(name);
    variable.askedIfArray = true;
    return variable.isArray || SHELL_ARRAYS.test(name);
  }

  noteArray(name: string): void {
    const variable = this.#get(name);
    if (this.associative.has(name) || variable.isArray) return;
    variable.isArray = true;
    this.stale ||= variable.askedIfArray;
  }

  /** The known values that it may hold. */
  valuesOf(name: string): readonly Word[] {
    return this.#get(name).values;
  }

  /** Notes something that the line does. */
  does(upset: Upset): void {
    this.assign(upset, Trust.wild, []);
  }

  /** Whether the line does this anywhere, as far as is known yet. */
  may(upset: Upset): boolean {
    return this.isAssigned(upset);
  }

  /** Every value that a variable may hold once it is assigned, if they can be listed. */
  allValuesOf(name: string): readonly Word[] | undefined {
    const all = this.#listed(name)?.all;
    return all?.length && !this.isArray(name) ? all : undefined;
  }

  /** The items of an array once it is assigned, if they are always the same. */
  itemsOf(name: string): readonly Word[] | undefined {
    const variable = this.#listed(name);
    return variable?.all && !variable.items?.includes("") ? variable.items : undefined;
  }

  #listed(name: string): Variable | undefined {
    if (!this.followsValues || this.may("set any variable") || this.may("change what is assigned"))
      return undefined;
    const variable = this.#get(name);
    variable.listedIn = this.pass;
    return variable;
  }

  /** Notes that a variable may hold a value that no assignment shows. */
  unlist(name: string): void {
    const variable = this.#get(name);
    this.stale ||= variable.all !== undefined && variable.listedIn === this.pass;
    variable.all = undefined;
  }

  /** Notes that the values of a variable are not the items of an array. */
  dropItems(name: string): void {
    const variable = this.#get(name);
    this.stale ||= variable.items !== undefined && variable.listedIn === this.pass;
    variable.items = undefined;
  }

  #list(name: string, variable: Variable, values: readonly Word[]): void {
    const { all, items } = variable;
    if (!all) return;
    if (variable.trust === undefined) variable.items = values;
    else if (items?.length !== values.length || items.some((item, at) => item !== values[at]))
      this.dropItems(name);
    const wasUsed = variable.listedIn === this.pass;
    for (const value of values) {
      if (all.includes(value)) continue;
      // One that still grows after the first pass feeds on itself.
      if (!isWorthListing(value) || all.length === MAX_VALUES || (wasUsed && this.pass > 1)) {
        this.unlist(name);
        return;
      }
      all.push(value);
      this.stale ||= wasUsed;
    }
  }

  assign(name: string, trust: Trust, values: readonly Word[]): void {
    const variable = this.#get(name);
    this.#list(name, variable, values);
    variable.assignedIn = this.pass;
    if (trust > (variable.trust ?? -1)) {
      variable.trust = trust;
      this.stale ||= variable.used;
    }
    const known = variable.values;
    for (const value of values) {
      if (known.length < MAX_VALUES && isKnown(value) && !known.includes(value)) known.push(value);
    }
  }

  /** Trusts none of the line's variables, which ends any chain of them feeding each other. */
  distrustAll(): void {
    for (const variable of this.#byName.values())
      if (variable.trust !== undefined) variable.trust = Trust.wild;
  }
}
