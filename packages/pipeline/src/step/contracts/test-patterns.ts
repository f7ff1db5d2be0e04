import type { TestCount } from "../../model/contract.js";

/** A name or a folder that marks tests, in languages whose declarations alone could be other code. */
const TEST_PLACE = /(?:^|[/._-])(?:tests?|specs?|e2e|cy)[/._-]/i;

/** A language's file extensions, the lines that declare its tests, and where those must be. */
const LANGUAGES: readonly (readonly [extensions: string, declaration: RegExp, place?: RegExp])[] = [
  ["go", /^\s*func\s+(?:\([^)]*\)\s*)?(?:Test|Example|Benchmark|Fuzz)\w*\s*\(/, /_test\.go$/],
  [
    "js jsx mjs cjs ts tsx mts cts",
    /^\s*(?:await\s+)?(?:Deno\.)?(?:it|test|specify)(?:\.(?:only|each|for|concurrent|serial|sequential|failing|fails|skipIf|runIf|prop))*\s*[(`<]/,
    TEST_PLACE,
  ],
  ["py", /^\s*(?:async\s+)?def\s+test\w*\s*\(/, TEST_PLACE],
  ["rs", /^\s*#\[(?:\w+::)*(?:test|rstest|test_case)\b/],
  ["java kt scala groovy", /^\s*@(?:\w+\.)*(?:Test|ParameterizedTest|RepeatedTest|TestFactory)\b/],
  ["cs fs", /^\s*\[<?(?:Fact|Theory|Test|TestCase|TestMethod|DataTestMethod)\b/],
  ["rb", /^\s*(?:def\s+test_|(?:it|test|specify|scenario)\s*(?:["'({]|do\b))/, TEST_PLACE],
  ["php", /^\s*(?:(?:public\s+)?function\s+test|#\[Test\]|(?:it|test)\s*\()/, TEST_PLACE],
  ["swift", /^\s*(?:func\s+test|@Test\b)/, /Tests?[/.]/],
  ["c cc cpp cxx", /^\s*(?:TEST(?:_F|_P|_CASE)?|TYPED_TEST|SCENARIO|BOOST_AUTO_TEST_CASE)\s*\(/],
  ["exs dart", /^\s*test(?:Widgets)?\s*["(]/, TEST_PLACE],
  ["zig", /^\s*test\s*["{\w]/],
  ["bats", /^\s*@test\b/],
];

/** What a test's declaration looks like in a file. Undefined if the file holds no tests. */
export function declarationIn(
  path: string,
  { files, declaration }: Pick<TestCount, "files" | "declaration">,
): RegExp | undefined {
  const extension = path.slice(path.lastIndexOf(".") + 1);
  const language = LANGUAGES.find(([extensions]) => extensions.split(" ").includes(extension));
  const [, usual, place] = language ?? [undefined, undefined, TEST_PLACE];
  const holdsTests = files ? matchesPathspecs(files, path) : (place?.test(path) ?? true);
  if (!holdsTests) return undefined;
  return declaration === undefined ? usual : new RegExp(declaration);
}

/** As in git, `*` also matches `/`, a folder stands for all within it, and `:!` excludes. */
function matchesPathspecs(pathspecs: readonly string[], path: string): boolean {
  const EXCLUDES = /^:(?:[!^]|\(exclude\))/;
  const WILDCARDS: Record<string, string> = { "**/": "(?:.*/)?", "*": ".*", "?": "." };
  const matches = (pathspec: string) => {
    const source = pathspec
      .replace(EXCLUDES, "")
      .replace(/^:\(glob\)|^\.\/|\/$/g, "")
      .replace(/\[!?[\w-]+\]|\*\*\/|\W/g, (part) =>
        part.endsWith("]") && part.length > 1
          ? part.replace("!", "^")
          : (WILDCARDS[part] ?? `\\${part}`),
      );
    return new RegExp(`^${source}(?:/|$)`, "s").test(path);
  };
  const wanted = pathspecs.filter((each) => !EXCLUDES.test(each));
  const isExcluded = pathspecs.some((each) => EXCLUDES.test(each) && matches(each));
  return !isExcluded && (wanted.length === 0 || wanted.some(matches));
}
