import type { Word } from "../../words.js";
import { withMethod } from "../http-methods.js";
import type { OptionLists } from "../option-lists.js";
import { optionsOf } from "../parse-arguments.js";
import type { Does, Program, ProgramCall, ProgramTable } from "../program.js";
import { named, pushesWith } from "../table-parts.js";
import { FORGE_OF_REMOTE, GITHUB } from "./usual-hosts.js";

const REPOSITORY = "-R --repo";

const GROUP: Program = { syntax: "exact", options: { text: REPOSITORY } };

function exact(...lists: OptionLists[]): Program {
  // `-F=file` is `-F file`, and `-d=true` is `-d`.
  const withoutEquals = (word: Word): Word => {
    const [, letters = "", value] = /^-([a-z]+)=(.+)/is.exec(word) ?? [];
    if (value === undefined) return word;
    const at = [...letters].findIndex((letter) => optionsOf(program).get(`-${letter}`)?.spec.value);
    if (at < 0) return `-${letters}`;
    return at === letters.length - 1 ? `-${letters}${value}` : word;
  };
  const program: Program = {
    syntax: "exact",
    options: lists,
    normalize: (args) => args.map(withoutEquals),
  };
  return program;
}

/** `file#label` names a file too. */
function upload(files: readonly Word[], does: Does): void {
  for (const file of files) does.reads(file.split("#", 1)[0] as string);
}

function readFields(call: ProgramCall, does: Does): void {
  for (const field of call.values("-F")) {
    const file = /^[^=]*=@(.+)/s.exec(field)?.[1];
    if (file) does.reads(file);
  }
}

function describeApi(call: ProgramCall, does: Does): void {
  readFields(call, does);
  if (call.operands[0]?.includes("://")) does.reaches(call.operands[0]);
}

/** A command whose files follow the verb and `skipped` more operands. */
const uploading = (lists: OptionLists, skipped: number): Program => ({
  ...exact(lists),
  aliases: "create new, list ls",
  describe({ operands: [verb = "", ...rest] }, does) {
    if (/^(?:create|new|upload)$/.test(verb)) upload(rest.slice(skipped), does);
  },
});

const API: Program = {
  ...exact({
    text: "-X --method, -F --field, -f --raw-field, -H --header, -q --jq, -t --template, -p --preview, --cache",
    read: "--input",
    url: "--hostname",
  }),
  describe: describeApi,
  implies: (call) => withMethod(call, "-X", call.has("-f", "-F", "--input") ? "POST" : undefined),
};

/** One letter means different things to different verbs, so each verb has its own options. */
const verb = (lists: OptionLists, describe?: Program["describe"]): Program => ({
  ...exact({ text: `${REPOSITORY}, -q --jq, --json` }, lists),
  describe,
});

/** A verb's options may also stand before it. */
const verbs = (subcommands: ProgramTable, aliases = "create new, list ls"): Program => ({
  ...GROUP,
  aliases,
  risky: true,
  subcommands,
  describe({ name, args, options, parent }, does) {
    if (!parent || options.every(({ spec }) => spec)) return;
    const at = args.findIndex(
      (word, index) => !word.startsWith("-") && !/^-(?:.|-[^=]+)$/.test(args[index - 1] ?? ""),
    );
    if (at < 1) return;
    const rest = args.filter((_, index) => index !== at);
    does.runs([parent.name, name, args[at] as Word, ...rest], { implied: true });
  },
});

const posting = (text: string, read = "-F --body-file"): Program =>
  verb({ text: `-b --body, --attach, ${text}`, read }, (call, does) =>
    upload(call.values("--attach"), does),
  );

const NEW_ITEM = "-t --title, -a --assignee, -l --label, -m --milestone, -p --project";
const EDITS = `-t --title, -m --milestone, --add-label, --remove-label, --add-assignee, --remove-assignee,
  --add-project, --remove-project`;
const LISTING = verb({
  text: "-S --search, -s --state, -l --label, -L --limit, -A --author, -a --assignee, -t --template",
});
const ON_ITEMS: ProgramTable = {
  list: LISTING,
  ...named("view status", verb({ text: "-t --template" })),
  ...named("close reopen", verb({ text: "-c --comment, -r --reason" })),
  comment: posting(REPOSITORY),
};

/** What follows `--` goes to `git clone`. */
function clone({ name, operands, beforeDashes = operands.length }: ProgramCall, does: Does): void {
  const folder = operands.slice(0, beforeDashes)[1];
  if (name !== "fork" && folder !== undefined) does.writes(folder, { recursive: true });
  const flags = operands.slice(beforeDashes);
  if (
    !flags.every((flag) =>
      /^(?:\w[\w./-]*|-[bq]|--(?:depth|branch|single-branch|filter)(?:=.*)?)$/.test(flag),
    )
  )
    does.runs(["git", "clone", ...flags], { via: "--" });
}

const RELEASE: OptionLists = {
  text: "-t --title, -n --notes, --target, --tag, --notes-start-tag, --discussion-category",
  read: "-F --notes-file",
};
const SETTING = verbs(
  {
    set: verb({
      text: "-b --body, -e --env, -o --org, -r --repos, -a --app, -v --visibility",
      read: "-f --env-file",
    }),
  },
  "delete remove, list ls",
);

/** Defining an alias is as good as calling it, with any arguments. */
const ALIAS = verbs({
  set: verb({ flag: "-s --shell" }, (call, does) => {
    const text = call.operands[1];
    if (text === undefined) return;
    const isLine = call.has("-s") || text.startsWith("!");
    const line = isLine ? text.replace(/^!/, "") : `${call.parent?.parent?.name} ${text} "$@"`;
    does.runsScript(line, { guess: true });
  }),
});

const GH: Program = {
  ...GROUP,
  reaches: GITHUB,
  aliases: `agent-task agent-tasks agent agents, attestation at, codespace cs, extension extensions ext,
    ruleset rs, skill skills`,
  subcommands: {
    ...named(
      "cache codespace config discussion gpg-key label org project ruleset ssh-key",
      verbs({}, "list ls"),
    ),
    extension: verbs({}, "list ls, remove uninstall"),
    skill: verbs({}, "list ls, install add, preview show"),
    alias: ALIAS,
    pr: verbs(
      {
        ...ON_ITEMS,
        create: posting(
          `${NEW_ITEM}, -B --base, -H --head, -r --reviewer`,
          "-F --body-file, -T --template, --recover",
        ),
        edit: posting(`${EDITS}, -B --base, --add-reviewer, --remove-reviewer`),
        merge: posting("-t --subject, -A --author-email, --match-head-commit"),
        ...named("review revert", posting("-t --title")),
        checkout: verb({ text: "-b --branch", write: "--worktree" }),
        diff: verb({ text: "-e --exclude, --color" }),
      },
      "create new, list ls, checkout co",
    ),
    issue: verbs({
      ...ON_ITEMS,
      create: posting(`${NEW_ITEM}, -T --template, --type`, "-F --body-file, --recover"),
      edit: posting(`${EDITS}, --type`),
      develop: verb({ text: "-b --base, -n --name, --branch-repo", write: "--worktree" }),
    }),
    repo: verbs({
      ...named("clone fork", verb({ text: "-u --upstream-remote-name" }, clone)),
      create: verb({ flag: "--push" }, pushesWith("--push")),
      "read-file": verb({ text: "--ref", write: "-o --output" }),
    }),
    workflow: verbs({ run: verb({ text: "-F --field, -f --raw-field, -r --ref" }, readFields) }),
    secret: SETTING,
    variable: SETTING,
    run: verbs({ download: verb({ text: "-n --name, -p --pattern", write: "-D --dir" }) }),
    gist: verbs({
      create: verb({ text: "-d --desc, -f --filename" }, (call, does) =>
        upload(call.operands, does),
      ),
      edit: verb(
        { text: "-d --desc, -f --filename, -r --remove", read: "-a --add" },
        (call, does) => upload(call.operands.slice(1), does),
      ),
      clone: verb({}, clone),
    }),
    release: verbs({
      ...named(
        "create upload edit",
        verb(RELEASE, (call, does) => upload(call.operands.slice(1), does)),
      ),
      download: verb({ text: "-p --pattern, -A --archive", write: "-D --dir, -O --output" }),
    }),
    api: API,
  },
};

const GLAB_ITEMS = `create new, list ls, view show, note comment, delete del, reopen open, merge accept,
  revoke unapprove, subscribe sub, close resolve`;

const GLAB: Program = {
  ...GROUP,
  reaches: FORGE_OF_REMOTE,
  aliases:
    "ci pipe pipeline, repo project, variable var, config conf, stack stacks, schedule sched",
  subcommands: {
    ci: verbs({}, "run create, status stats, list ls"),
    repo: verbs({}, "search find, list ls"),
    variable: verbs({}, "set new create, delete remove, list ls"),
    token: verbs({}, "create new, revoke rm, list ls"),
    label: verbs({}),
    alias: ALIAS,
    ...named("mr issue incident", {
      aliases: GLAB_ITEMS,
      ...exact({
        text: `${REPOSITORY}, -t --title, -d --description, -m --message, --milestone, -l --label, --unlabel,
        --assignee, --reviewer, --author, --source-branch, --target-branch, -H --head, --related-issue,
        --squash-message, --sha, --search, --output, --page, --per-page`,
        flag: "--push, --fill",
      }),
      describe: pushesWith("--push", "--fill"),
    }),
    snippet: uploading({ text: `${REPOSITORY}, -t --title, -d --description, -f --filename` }, 0),
    release: uploading(
      {
        text: `${REPOSITORY}, -n --name, -N --notes, -r --ref`,
        read: "-F --notes-file",
        write: "-D --dir",
      },
      1,
    ),
    api: API,
  },
};

/** tea takes every option with one dash or two. */
function tea(lists: Readonly<Record<string, string>>, describe?: Program["describe"]): Program {
  const all = Object.entries(lists).map(([kind, list]) => ({
    [kind]: list.replace(/--([\w-]+)/g, "-$1 --$1"),
  }));
  const shared = { text: "-r -repo --repo, -R -remote --remote, -l -login --login" };
  const aliases =
    "list ls, create c, edit e, delete rm, reopen open, checkout co, merge m, approve lgtm a";
  return { syntax: "words", options: [shared, ...all], aliases, describe };
}

const TEA: Program = {
  reaches: FORGE_OF_REMOTE,
  aliases: `issues issue i, pulls pull pr, comment c, releases release r, clone C, labels label,
    milestones milestone ms, organizations organization org, repos repo, logins login`,
  subcommands: {
    ...named("labels milestones organizations repos logins", tea({})),
    ...named(
      "issues pulls comment",
      tea({
        text: `-o --output, -t --title, -d --description, -L --labels, -a --assignees, -m --milestone,
          -b --base, --head, --state, --lm --limit, -p --page, -f --fields, -k --keyword, -K --kind,
          -A --author, -M --mentions, -F --from, -u --until, -D --deadline, -v --referenced-version,
          -s --style, --message, --topic, --add-labels, --remove-labels, --add-assignees`,
      }),
    ),
    releases: tea(
      {
        text: "-o --output, -t --title, -n --note, --tag, --target, -a --asset",
        read: "-f --note-file",
      },
      (call, does) => {
        // The files of `assets create TAG FILE…`, and comma-separated lists of files.
        const lists = call.values("-a").flatMap((list) => list.split(","));
        for (const file of [...call.operands.slice(3), ...lists]) does.reads(file);
      },
    ),
    api: {
      ...tea(
        { text: "-X --method, -f --field, -F --Field, -H --header", write: "-o --output" },
        describeApi,
      ),
      implies: (call) => withMethod(call, "-X", call.has("-f", "-F") ? "POST" : undefined),
    },
    clone: tea({ text: "-d --depth" }, clone),
  },
};

/** The clients of GitHub, GitLab and Gitea. */
export const FORGES: ProgramTable = { gh: GH, glab: GLAB, tea: TEA };
