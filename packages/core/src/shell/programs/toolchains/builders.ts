import { isTrusted, Trust } from "../../words.js";
import type { OptionLists } from "../option-lists.js";
import { ParsedCall } from "../parse-arguments.js";
import type { Does, Program, ProgramCall, ProgramTable } from "../program.js";
import { ANY_FILE, named } from "../table-parts.js";
import { runner, runOperands } from "./runner.js";
import { CRATES } from "./usual-hosts.js";

const GO_BUILD: OptionLists = {
  text: `-p, -tags, -ldflags, -gcflags, -asmflags, -mod, -buildmode, -compiler, -covermode,
    -coverpkg, -installsuffix, -pgo`,
  script: "-exec, -toolexec",
  read: "-modfile",
  code: "-vettool, -fixtool, -gccgoflags, -overlay",
  write: "-o, -pkgdir, -debug-actiongraph, -debug-trace",
  writes: "-fix",
  chdir: "-C",
};

const GO_PROFILES = `coverprofile cpuprofile memprofile blockprofile mutexprofile trace outputdir
  gocoverdir testlogfile fuzzcachedir`;

function describeGo(call: ProgramCall, does: Does): void {
  // `-I` names the program that loads the binary.
  if (call.values("-ldflags").some((flags) => /-ext(?:ld|ar)|(?:^|[\s='"])--?I\b/.test(flags)))
    does.executes("-ldflags");
  // These are options of the compiler, assembler and linker, which name files to write.
  for (const via of ["-gcflags", "-asmflags", "-ldflags"]) {
    // `@file` holds more options, and so may unknown text. A name cannot start one.
    if (call.values(via).some((flags) => /(?:^|[\s='"])@/.test(flags) || !isTrusted(flags)))
      does.executes(via);
    if (
      call
        .values(via)
        .some((flags) =>
          /(?:^|[\s='"])--?(?:o|\w+profile|json|bench|linkobj|asmhdr|fipso|tmpdir|capturehostobjs)(?:[\s='"]|$)/.test(
            flags,
          ),
        )
    )
      does.writes(ANY_FILE, { via });
  }
  if (call.values("-mod").includes("mod")) does.writes("go.mod", { via: "-mod" });
  const onlyPrints = call.has("-diff") && call.values("-diff").length === 0;
  if (call.has("-fix") && !onlyPrints) does.writes(`${ANY_FILE}.go`, { via: "-fix" });
  if (call.name === "run") does.mayRun(call.operands.slice(1));
  if (call.name !== "test") return;
  if (call.has("-c") && !call.has("-o")) does.writes(`${ANY_FILE}.test`, { via: "-c" });
  if (call.has("-artifacts") && !call.has("-outputdir"))
    does.writes("_artifacts", { via: "-artifacts" });
}

const goCommand = (lists: OptionLists = {}): Program => ({
  syntax: "words",
  options: [GO_BUILD, lists],
  describe: describeGo,
});

const CARGO_OPTIONS = {
  code: "--config, -Z",
  chdir: "-C",
  write: "--target-dir, --artifact-dir --out-dir, --root",
  writes: "--fix",
  text: `-p --package, -F --features, -j --jobs, --manifest-path, --target, --profile, --color, --exclude,
    --message-format, --registry, --token, --bin, --example, --test, --bench, --index, --git,
    --branch, --tag, --rev, --path`,
  flag: "-r --release, -q --quiet, -v --verbose, --all --workspace, --locked, --offline, --frozen",
};

const HARNESS: Program = { syntax: "exact", options: { write: "--logfile" } };

/** Variables through which the caller, and not the makefile, picks what runs. */
const MAKE_PROGRAMS =
  /^(?:\.?SHELL(?:FLAGS)?|MAKE(?:FLAGS|FILES)?|PATH|LD_\w+|BASH_ENV|CC|CXX|CPP|LD|AR|AS|RM)$/;

const MAKE: Program = {
  options: {
    code: "-E --eval",
    chdir: "-C --directory",
    text: "-f --makefile --file, -I --include-dir, -o --assume-old --old-file, -W --assume-new --new-file --what-if",
    attached: "-j --jobs, -l --max-load --load-average, -O --output-sync",
    flag: `-B --always-make, -k --keep-going, -n --just-print --recon --dry-run, -s --quiet --silent,
      -i --ignore-errors, -e --environment-overrides, -t --touch`,
  },
  describe(call, does) {
    for (const file of call.values("-f")) {
      if (/^(?:-$|\/dev\/|\/proc\/)/.test(file)) {
        does.executes("-f");
        does.runsUnknown("a makefile from standard input");
      } else does.reads(file);
    }
    if (call.has("--eval")) does.runsUnknown("make --eval");
    for (const word of call.operands) {
      const [, name, operator, value = ""] = /^([^=:+?!\s]+)\s*([:+?!]*=)(.*)/s.exec(word) ?? [];
      if (name === undefined) continue;
      const via = `${name}${operator}`;
      // A recipe may run the value, as a program may that of an option.
      does.mayRun([`--${name.toLowerCase().replaceAll("_", "-")}=${value}`]);
      if (operator === "!=") does.runsScript(value, { via });
      // Values are pasted into recipes, where shell syntax would take effect.
      else if (MAKE_PROGRAMS.test(name) || /[;&`<>\n]|\$[({]|\|\s|\s\|/.test(value))
        does.executes(via);
      if (/\$[({]shell\s/.test(value)) does.runsUnknown("$(shell) in a make variable");
    }
  },
};

/** Compilers and build tools. */
export const BUILDERS: ProgramTable = {
  go: {
    syntax: "words",
    options: { chdir: "-C" },
    subcommands: {
      ...named("build install get clean", goCommand()),
      ...named("vet fix", goCommand({ flag: "-diff" })),
      generate: goCommand({ text: "-run, -skip" }),
      list: {
        ...goCommand({ text: "-f" }),
        // An import path cannot start with a dash.
        prints: ({ options }) =>
          options.every(({ name }) => name === "-tags") ? Trust.plain : undefined,
      },
      run: { ...goCommand(), optionsFirst: true },
      test: goCommand({
        text: `-run, -skip, -bench, -benchtime, -count, -cpu, -fuzz, -fuzztime, -list, -parallel, -timeout,
          -vet, -shuffle, -fuzzminimizetime, -blockprofilerate, -memprofilerate, -mutexprofilefraction`,
        writes: "-c, -test.artifacts -artifacts",
        write: GO_PROFILES.replace(/\w+/g, "-test.$& -$&,").slice(0, -1),
      }),
      env: { syntax: "words", options: { executes: "-w, -u" } },
      tool: { ...runner({ chdir: "-C", read: "-modfile" }), syntax: "words" },
      mod: {
        subcommands: {
          vendor: { syntax: "words", options: { chdir: "-C", write: "-o" } },
        },
      },
    },
  },
  ...named("gofmt goimports", {
    syntax: "words",
    options: [{ writes: "-w" }, { text: "-r, -local", write: "-cpuprofile" }],
    describe(call, does) {
      const skip = (path: string, kind: string) => kind === "file" && !path.endsWith(".go");
      for (const path of call.operands) {
        does.reads(path, { recursive: true, skip });
        if (call.has("-w")) does.writes(path, { recursive: true, skip, via: "-w" });
      }
    },
  }),
  cargo: {
    syntax: "exact",
    options: CARGO_OPTIONS,
    reaches: CRATES,
    aliases: "build b, check c, doc d, run r, test t, remove rm",
    subcommands: named(
      "add bench build check clean clippy doc fetch fix install metadata package publish remove run rustc test tree update",
      {
        syntax: "exact",
        options: CARGO_OPTIONS,
        describe(call, does) {
          if (call.has("--fix")) does.writes(`${ANY_FILE}.rs`, { via: "--fix" });
          if (call.name === "run") does.mayRun(call.operands);
          // What follows `--` goes to the test harness.
          if (call.name !== "test" && call.name !== "bench") return;
          const harness = new ParsedCall(HARNESS, call.name, call.operands);
          for (const path of harness.values("--logfile")) does.writes(path, { via: "--logfile" });
        },
      },
    ),
    describe({ operands: [toolchain, ...rest] }, does) {
      if (toolchain?.startsWith("+")) does.runs(["cargo", ...rest], { implied: true });
    },
  },
  rustup: {
    subcommands: {
      run: { optionsFirst: true, describe: (call, does) => runOperands(call, does, 1) },
    },
  },
  ...named("make gmake", MAKE),
};
