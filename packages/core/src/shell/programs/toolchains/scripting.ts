import type { OptionLists } from "../option-lists.js";
import type { Program, ProgramTable } from "../program.js";
import { named } from "../table-parts.js";
import { PYTEST } from "./pytest.js";
import { runner, runsScriptFile } from "./runner.js";
import { ownHost, PYTHON_INDEX } from "./usual-hosts.js";

const PYTHON: Program = {
  syntax: "exact",
  optionsFirst: true,
  options: { text: "-c, -m, -W, -X, --check-hash-based-pycs", flag: "-V --version" },
  describe({ args, options, operands }, does) {
    // All that follows `-c` or `-m` belongs to the code.
    const mode = options.find(({ name }) => name === "-c" || name === "-m");
    if (!mode) runsScriptFile(operands, does);
    if (mode?.name !== "-m" || mode.value === undefined) return;
    const at = args.findIndex((word) => /^-[^-cmWX]*m/.test(word));
    const rest = args.slice(at + (/^-[^m]*m$/.test(args[at] ?? "") ? 2 : 1));
    does.runs([mode.value, ...rest], { implied: true });
  },
};

/** perl and ruby, which share the options that turn them into `sed`. */
function lineEditor(lists: OptionLists, inline: string[]): Program {
  return {
    syntax: "exact",
    optionsFirst: true,
    options: [lists, { attachedTarget: "-i" }],
    describe(call, does) {
      const script = call.has(...inline) ? undefined : call.operands[0];
      if (!call.has("-n", "-p", "-a", "-F", "-i")) {
        if (script !== undefined) runsScriptFile(call.operands, does);
        return;
      }
      if (script !== undefined) does.reads(script);
      const suffix = call.values("-i").at(-1);
      for (const path of call.operands.slice(script === undefined ? 0 : 1)) {
        does.reads(path);
        if (call.has("-i")) does.writes(path, { via: "-i" });
        if (suffix)
          does.writes(suffix.includes("*") ? suffix.replaceAll("*", path) : path + suffix, {
            via: "-i",
          });
      }
    },
  };
}

const UV_OPTIONS = {
  text: `-p --python, -w --with, --with-editable, --with-requirements, --from, --extra, --no-extra,
    --group, --no-group, --only-group, --package, --project, --cache-dir, --config-file, --color,
    --index, --default-index, -i --index-url, --extra-index-url, -f --find-links, --resolution`,
  read: "--env-file",
  chdir: "--directory",
  flag: `-q --quiet, -v --verbose, -m --module, -s --script, -n --no-cache, -U --upgrade, --frozen,
    --locked, --no-sync, --no-project, --isolated, --active, --offline, --dev, --no-dev, --all-extras,
    --all-groups, --all-packages`,
};

const PIP_OPTIONS = {
  read: "-r --requirement, -c --constraint, --cert, --client-cert",
  write: "-t --target, --log, --report, --root, --prefix, --src, -d --dest, -w --wheel-dir",
  url: "-i --index-url, --extra-index-url, --proxy",
  text: `-e --editable, -f --find-links, --cache-dir, --timeout, --retries, --platform, --python-version,
    --implementation, --abi, --upgrade-strategy, -C --config-settings, --global-option, --no-binary,
    --only-binary, --progress-bar, --root-user-action, --keyring-provider, --exists-action,
    --trusted-host, --use-feature, --use-deprecated`,
  code: "--python",
  flag: "--pre, -U --upgrade, -q --quiet, -v --verbose, -y --yes, --user, --break-system-packages",
};

const PIP: Program = {
  reaches: PYTHON_INDEX,
  options: PIP_OPTIONS,
  subcommands: named("install uninstall download wheel list show freeze", { options: PIP_OPTIONS }),
};

const POETRY_OPTIONS = {
  chdir: "-C --directory",
  text: "-P --project",
  flag: "-q --quiet, -n --no-interaction",
};
const CONDA_RUN = runner({
  text: "-n --name, -p --prefix",
  chdir: "--cwd",
  flag: "--no-capture-output --live-stream",
});

/** Python, Perl, Ruby and PHP, and their package managers. */
export const SCRIPTING: ProgramTable = {
  ...named("python python2 python3 pypy3", PYTHON),
  ...named("pip pip3", PIP),
  ...named("pytest py.test", PYTEST),
  uv: {
    syntax: "exact",
    options: UV_OPTIONS,
    reaches: ownHost(/^publish /),
    subcommands: {
      run: runner(UV_OPTIONS),
      tool: { subcommands: { run: runner(UV_OPTIONS) } },
      pip: PIP,
    },
    aliases: "venv virtualenv v",
  },
  uvx: runner(UV_OPTIONS),
  twine: { subcommands: {}, reaches: ownHost(/^upload /) },
  poetry: {
    options: POETRY_OPTIONS,
    reaches: ownHost(/^publish /),
    subcommands: { run: runner(POETRY_OPTIONS) },
  },
  ...named("pipenv pdm hatch rye pixi", { subcommands: { run: runner() } }),
  pipx: { subcommands: { run: runner({ text: "--spec, --python" }) } },
  ...named("conda mamba micromamba", {
    subcommands: { run: CONDA_RUN },
    aliases: "remove uninstall, update upgrade",
  }),
  ...named("bundle bundler", {
    subcommands: { exec: runner({ text: "--gemfile" }) },
    aliases: "exec exe ex e, install i",
  }),
  ...named("pyenv rbenv asdf", { subcommands: { exec: runner() } }),
  composer: {
    subcommands: { exec: runner() },
    aliases: "install i, update u upgrade, require r, remove rm uninstall",
  },
  perl: lineEditor({ text: "-e, -E, -I", attached: "-M, -m, -F, -x, -V, -C, -D" }, ["-e", "-E"]),
  ruby: lineEditor({ text: "-e, -I, -r, -E --encoding", attached: "-F, -x, -W", chdir: "-C" }, [
    "-e",
  ]),
  php: {
    syntax: "exact",
    optionsFirst: true,
    options: {
      text: "-r --run, -d --define, -S --server, -t --docroot",
      read: "-f --file, -c --php-ini",
    },
    describe(call, does) {
      if (!call.has("-r", "-f")) runsScriptFile(call.operands, does);
    },
  },
};
