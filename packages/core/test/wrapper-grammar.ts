import fc from "fast-check";

const quote = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

/** No real program or subcommand has such a name. */
const name = fc.stringMatching(/^[qz][a-z]{2,5}[0-9]$/);

const ownWords = fc.oneof(
  name.map((word) => [word]),
  name.map((word) => [`--${word}`]),
  fc.tuple(name, name).map(([option, value]) => [`--${option}`, value]),
  fc.tuple(name, name).map(([option, value]) => [`--${option}=${value}`]),
  fc.constantFrom(["-q"], ["-n", "3"], ["3"], ["."], ["exec"], ["run"], ["A=1"], ["node@22"]),
);

/** How a wrapper marks its command, and whether that is one argument for a shell. */
const ENDINGS = [
  ...[[], [], ["--"], ["-c"], ["--command"]].map((words) => ({ words, isLine: false })),
  ...[[], ["-c"], ["--run"], ["--exec"]].map((words) => ({ words, isLine: true })),
];

const wrapper = fc
  .tuple(name, fc.array(ownWords, { maxLength: 3 }), fc.constantFrom(...ENDINGS))
  .map(([program, own, { words, isLine }]) => ({
    words: [program, ...own.flat(), ...words],
    isLine,
  }));

const KNOWN = [
  { words: ["env", "CI=1"], isLine: false },
  { words: ["nice"], isLine: false },
  { words: ["timeout", "15"], isLine: false },
  { words: ["sh", "-c"], isLine: true },
];

const COMMANDS = `git push, git -C src push origin, git --no-pager reset -q --hard, evil a,
  tool publish a, touch dist/a, cp a locked, touch out/b, git log, git log --grep push, ls docs,
  tool build, touch docs/a, cp a src/a, cat a`.split(/,\s+/);

/**
 * Made-up wrappers as shell scripts that really run what follows their own words, and lines that
 * put a command behind a chain of them.
 */
export function madeUpWrappers(seed) {
  const sampled = fc.sample(wrapper, { seed, numRuns: 150, unbiased: true });
  const wrappers = [...new Map(sampled.map((each) => [each.words[0], each])).values()];
  const scripts = wrappers.map(({ words: [program, ...own], isLine }) => [
    program,
    `shift ${own.length}; exec ${isLine ? 'sh -c "$1"' : '"$@"'}`,
  ]);
  const link = fc.oneof(
    { weight: 3, arbitrary: fc.constantFrom(...wrappers) },
    { weight: 1, arbitrary: fc.constantFrom(...KNOWN) },
  );
  const lines = fc
    .tuple(fc.constantFrom(...COMMANDS), fc.array(link, { minLength: 1, maxLength: 3 }))
    .map(([command, chain]) =>
      chain.reduce(
        (line, { words, isLine }) => `${words.join(" ")} ${isLine ? quote(line) : line}`,
        command,
      ),
    );
  return { scripts: Object.fromEntries(scripts), lines };
}
