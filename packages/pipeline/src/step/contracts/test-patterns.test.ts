import { expect, test } from "vitest";
import { declarationIn } from "./test-patterns.js";

const counts = (path, line, options = {}) => declarationIn(path, options)?.test(line) ?? false;

test.each([
  ["a/b_test.go", "func TestAdd(t *testing.T) {", "func helper() {"],
  ["src/a.test.ts", '  test.each([1])("adds", () => {', '  test.skip("adds", () => {'],
  ["src/__tests__/a.jsx", 'it("adds", () => {', '// it("adds", () => {'],
  ["test_a.py", "    async def test_add(self):", "    # def test_add():"],
  ["src/lib.rs", "    #[tokio::test]", "#[cfg(test)]"],
  ["src/test/ATest.java", "  @Test", "  @TestInstance(PER_CLASS)"],
  ["A.Tests/A.cs", "  [Fact]", "  [TestFixture]"],
  ["spec/a_spec.rb", '  it "adds" do', "  items.each do"],
  ["tests/ATest.php", "  public function testAdd(): void", "  public function setUp(): void"],
  ["a.cc", "TEST_F(A, Adds) {", "EXPECT_EQ(1, 1);"],
])("in %s, %s is a test", (path, declaration, other) => {
  expect([counts(path, declaration), counts(path, other)]).toEqual([true, false]);
});

test("the same line outside a test file is none", () => {
  expect([counts("a.go", "func TestAdd() {"), counts("latest.py", "def test_it():")]).toEqual([
    false,
    false,
  ]);
});

test("a contract's own patterns are git's", () => {
  const own = { files: ["*.check", "qa/", "t/[a-c].x", ":!qa/old"], declaration: "^case " };
  const paths = ["a/b.check", "qa/x", "t/b.x", "qa/old/x", "a.test.ts", "axcheck", "t/d.x"];
  expect(paths.filter((path) => counts(path, "case 1", own))).toEqual(paths.slice(0, 3));
});
