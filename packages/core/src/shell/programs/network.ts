import { posix } from "node:path";
import { isKnown, type Word } from "../words.js";
import { CURL, WGET } from "./downloaders.js";
import type { OptionLists } from "./option-lists.js";
import { ParsedCall } from "./parse-arguments.js";
import type { Beneath, Does, Program, ProgramCall, ProgramTable } from "./program.js";

const SSH_COMMON: OptionLists = { text: "-c, -o, -J", read: "-i", codeFile: "-F" };

function applySshSettings(call: ProgramCall, does: Does): void {
  const jumps = call.values("-J");
  for (const setting of call.values("-o")) {
    const [, name = "", value = ""] = /^\s*([^\s=]*)[\s=]*(.*)/s.exec(setting) ?? [];
    const key = name.replaceAll('"', "").toLowerCase();
    if (!isKnown(key)) does.runsScript(key, { via: "-o" });
    else if (key === "remotecommand") does.runsScript(value, { remote: true });
    else if (key.endsWith("command") && !key.startsWith("permit"))
      does.runsScript(value, { via: "-o" });
    else if (/provider$|^xauthlocation$/.test(key)) does.executes("-o");
    else if (key === "hostname" || key === "proxyjump") jumps.push(value);
    else if (key === "identityfile") does.reads(value);
    else if (key === "userknownhostsfile") does.writes(value, { via: "-o" });
  }
  for (const host of jumps.flatMap((list) => list.split(",")))
    if (host !== "none") does.reaches(host);
}

const SSH: Program = {
  optionsFirst: true,
  options: [
    SSH_COMMON,
    {
      text: "-B, -b, -D, -e, -L, -l, -m, -O, -p, -Q, -R, -S, -W, -w",
      write: "-E",
      code: "-I",
    },
  ],
  describe(call, does) {
    applySshSettings(call, does);
    const [host, ...rest] = call.operands;
    if (host === undefined) return;
    does.reaches(host);
    // Options may also follow the host.
    const { operands: command } = new ParsedCall(SSH, call.name, rest);
    const options = rest.slice(0, rest.length - command.length);
    if (options.length > 0) does.runs(["ssh", ...options, host], { implied: true });
    const script =
      command.length > 0 ? command.join(" ") : (does.input?.script ?? does.input?.echoed);
    if (script !== undefined) does.runsScript(script, { remote: true });
  },
};

const isRemote = (word: Word) => /^[^/:]+:/.test(word);

/** Copies to the last operand. With `slashMeansContents`, `a/` stands for what is in `a`. */
function copy(
  operands: readonly Word[],
  beneath: Beneath,
  slashMeansContents: boolean,
  does: Does,
): void {
  for (const word of operands) if (isRemote(word)) does.reaches(word);
  const target = operands.at(-1) ?? "";
  const isFolder =
    operands.length > 2 || target.endsWith("/") || does.kindOf(target) === "directory";
  for (const source of operands.slice(0, -1)) {
    const from = isRemote(source) ? undefined : source;
    if (from !== undefined) does.reads(from, beneath);
    if (isRemote(target)) continue;
    const isContents = slashMeansContents && source.endsWith("/");
    const isInside =
      !isContents && (isFolder || (slashMeansContents && does.kindOf(source) === "directory"));
    const name = posix.basename(from ?? source.slice(source.indexOf(":") + 1));
    does.writes(isInside ? `${target}/${name}` : target, { ...beneath, from });
  }
}

/** Honours the exclusions that are a name or `*.ending`, unless another filter could undo them. */
function rsyncSkip(call: ProgramCall): Beneath["skip"] {
  if (call.has("--include", "--include-from", "-f", "-F") || call.values("--exclude").includes("!"))
    return undefined;
  const patterns = call.values("--exclude");
  return (relative, kind) => {
    const name = posix.basename(relative);
    return patterns.some(
      (pattern) =>
        pattern === name ||
        (kind === "directory" && pattern === `${name}/`) ||
        (pattern.startsWith("*") && name.endsWith(pattern.slice(1))),
    );
  };
}

const RSYNC: Program = {
  syntax: "exact",
  risky: true,
  options: {
    flag: `-a --archive, -r --recursive, -n --dry-run, -v --verbose, -z --compress, -L --copy-links,
      -u --update, -R --relative, -b --backup, -d --dirs, -k --copy-dirlinks, --list-only`,
    text: `-e --rsh, --rsync-path, --exclude, --include, -f --filter, -B --block-size,
      --port, --timeout, --contimeout, --bwlimit, --chmod, --chown, --max-size, --min-size, --max-delete,
      --suffix, --info, --debug, --out-format, --log-file-format, --compare-dest, --copy-dest,
      --link-dest, --address, --iconv, --usermap, --groupmap, --zl --compress-level, -@ --modify-window,
      --stderr, --cc --checksum-choice, --zc --compress-choice, --zt --compress-threads, --max-alloc,
      --skip-compress, --copy-as, --sockopts, --outbuf, --stop-after, --stop-at, --protocol,
      --checksum-seed`,
    // In a local copy, the other side is this machine too.
    code: "-M --remote-option, --dparam",
    codeFile: "--config",
    executes: "--daemon",
    read: "--exclude-from, --include-from, --files-from, --password-file, --read-batch, --early-input",
    write:
      "--log-file, --write-batch, --only-write-batch, --backup-dir, --partial-dir, -T --temp-dir",
  },
  implies(call) {
    const deletes = call.options.some(({ name }) => /^--del(?:$|ete-)/.test(name));
    const options = [...(call.has("-a") ? ["-r"] : []), ...(deletes ? ["--delete"] : [])];
    return options.length > 0 ? [[...options, ...call.args]] : [];
  },
  describe(call, does) {
    for (const shell of call.values("-e")) {
      if (!/^ssh(?: -p ?\d+)?$/.test(shell)) does.runsScript(shell, { via: "-e" });
    }
    for (const script of call.values("--rsync-path")) does.runsScript(script, { remote: true });
    for (const rule of call.values("-f")) {
      const file = /^(?:merge|\.)[^ _]*[ _](.+)/s.exec(rule)?.[1];
      if (file) does.reads(file);
    }
    for (const list of call.values("--files-from")) if (isRemote(list)) does.reaches(list);
    if (
      call.has("-n", "--list-only") &&
      !call.options.some(({ name }) => name.startsWith("--no-"))
    ) {
      for (const word of call.operands.filter(isRemote)) does.reaches(word);
      return;
    }
    const beneath = {
      recursive: call.has("-a", "-r", "-d", "--old-dirs", "--old-d", "--files-from"),
      followsLinks: call.has("-L", "-k", "--copy-unsafe-links"),
      skip: rsyncSkip(call),
    };
    copy(call.operands, beneath, true, does);
    const sources = call.operands.slice(0, -1);
    const target = call.operands.at(-1) ?? "";
    if (call.has("-R") && !isRemote(target)) {
      // The source's path is kept, from its `/./` on.
      for (const from of sources.filter((source) => !isRemote(source)))
        does.writes(`${target}/${from.split("/./").at(-1)}`, { ...beneath, from });
    }
    const changed = call.has("--remove-source-files", "--remove-sent-files") ? sources : [];
    if (call.has("--read-batch") || call.options.some(({ name }) => name.startsWith("--del")))
      changed.push(target);
    for (const path of changed) {
      if (!isRemote(path))
        does.writes(path, {
          ...(call.has("--delete-excluded") ? { recursive: true } : beneath),
          destroys: true,
        });
    }
  },
};

/** A host, then the ports to try. */
function reachPorts({ operands: [host, ...ports] }: ProgramCall, does: Does): void {
  if (host) for (const port of ports.length > 0 ? ports : [""]) does.reaches(host, port);
}

const NETCAT: Program = {
  options: {
    text: "-I, -i, -M, -m, -O, -P, -p, -q, -s, -T, -V, -W, -w --wait, -X",
    flag: "-l --listen, -U --unixsock",
    url: "-x --proxy",
    write: "-o --output",
    script: "-c --sh-exec, -e --exec",
    code: "--lua-exec",
  },
  describe(call, does) {
    if (!call.has("-l", "-U")) reachPorts(call, does);
  },
};

const PING: Program = {
  options: {
    text: "-c, -e, -F, -i, -I, -l, -m, -M, -N, -p, -Q, -s, -S, -t, -T, -w, -W",
  },
  operands: ["url"],
};

const RECORD_TYPE = /^(?:a|aaaa|any|axfr|caa|cname|dnskey|ds|in|mx|ns|ptr|soa|srv|txt)$/i;

const lookUp: Program["describe"] = ({ operands }, does) => {
  for (const word of operands) {
    if (!word.startsWith("+") && !RECORD_TYPE.test(word)) does.reaches(word.replace(/^@/, ""));
  }
};

/** The programs that reach other hosts. */
export const NETWORK: ProgramTable = {
  curl: CURL,
  wget: WGET,
  ssh: SSH,
  scp: {
    options: [SSH_COMMON, { text: "-l, -P, -X", code: "-S, -D" }],
    describe(call, does) {
      applySshSettings(call, does);
      copy(call.operands, { recursive: call.has("-r"), followsLinks: true }, false, does);
    },
  },
  sftp: {
    options: [
      SSH_COMMON,
      {
        text: "-B, -l, -P, -R, -s, -X",
        code: "-S",
        script: "-D",
        codeFile: "-b",
      },
    ],
    operands: ["url", "write"],
    describe: applySshSettings,
  },
  rsync: RSYNC,
  nc: NETCAT,
  ncat: NETCAT,
  netcat: NETCAT,
  telnet: {
    options: { text: "-b, -e, -l, -S, -X", write: "-n" },
    describe: reachPorts,
  },
  ftp: { options: { text: "-P", write: "-o" }, operands: ["url", "text"] },
  ping: PING,
  ping6: PING,
  traceroute: {
    options: { text: "-f, -g, -i, -m, -N, -p, -q, -s, -t, -w, -z" },
    operands: ["url", "text"],
  },
  whois: { options: { url: "-h --host", text: "-p --port" }, operands: ["url"] },
  dig: {
    options: { text: "-b, -c, -p, -t, -y", url: "-q, -x", read: "-f, -k" },
    describe: lookUp,
  },
  host: { options: { text: "-c, -m, -N, -p, -R, -t, -W" }, describe: lookUp },
  nslookup: { syntax: "words", describe: lookUp },
};
