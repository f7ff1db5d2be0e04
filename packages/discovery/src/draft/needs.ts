/** Past this many, new entries are not counted, which bounds memory whatever the input. */
const MAX_ENTRIES = 5000;

/** Counts of texts. */
export class Counts extends Map<string, number> {
  add(key: string, count = 1): void {
    if (this.size < MAX_ENTRIES || this.has(key)) this.set(key, (this.get(key) ?? 0) + count);
  }

  /** The commonest first, then the shortest, which is likeliest to fit again. The order of the calls does not matter. */
  ranked(): string[] {
    return [...this]
      .sort(([a, x], [b, y]) => y - x || a.length - b.length || (a < b ? -1 : 1))
      .map(([key]) => key);
  }
}

/** What a stream of calls needs of a persona. It holds none of the user's text. */
export class Needs {
  calls = 0;
  shellCalls = 0;
  /** A command ran code that its line does not show. */
  runsCode = false;
  /** The calls that need each rule, other than those for writing. */
  readonly rules = new Counts();
  readonly ruleSets = new Counts();
  /** For each tool, the calls that write in each scope. */
  readonly writes = new Map<string, Counts>();
  /** What only programs change. */
  readonly programWrites = new Counts();
  /** The hosts that shell lines name. */
  readonly shellHosts = new Counts();
  /** The hosts that tools are given, and those that programs usually reach. */
  readonly otherHosts = new Counts();
  /** The calls that no rule is drafted for, by reason. */
  readonly leftOut = new Counts();

  addWrite(tool: string, scope: string): void {
    const scopes = this.writes.get(tool) ?? new Counts();
    this.writes.set(tool, scopes);
    scopes.add(scope);
  }
}
