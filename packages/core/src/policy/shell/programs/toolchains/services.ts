import { posix } from "node:path";
import { listOptions, type OptionLists } from "../option-lists.js";
import type { Program, ProgramTable } from "../program.js";
import { named } from "../table-parts.js";
import { runOperands } from "./runner.js";

const REMOTE = { remote: true };

const IN_CONTAINER: Program = {
  syntax: "exact",
  optionsFirst: true,
  options: listOptions({
    text: `-e --env, -v --volume, --mount, -w --workdir, -u --user, -p --publish, --name, --entrypoint,
      --net --network, --platform, -l --label, -m --memory, --cpus, -h --hostname, -a --attach, --pull,
      --add-host, --cap-add, --cap-drop, --device, --dns, --expose, --gpus, --ipc, --pid, --link, --tmpfs,
      --restart, --security-opt, --shm-size, --ulimit, --volumes-from, --log-driver, --log-opt, --index,
      --health-cmd, --group-add, --userns, --runtime, --detach-keys, --annotation, --blkio-weight,
      --blkio-weight-device, --cgroup-parent, --cgroupns, --cpu-period, --cpu-quota, --cpu-rt-period,
      --cpu-rt-runtime, -c --cpu-shares, --cpuset-cpus, --cpuset-mems, --device-cgroup-rule,
      --device-read-bps, --device-read-iops, --device-write-bps, --device-write-iops, --dns-option,
      --dns-search, --domainname, --health-interval, --health-retries, --health-start-interval,
      --health-start-period, --health-timeout, --ip, --ip6, --isolation, --kernel-memory, --link-local-ip,
      --mac-address, --memory-reservation, --memory-swap, --memory-swappiness, --network-alias,
      --oom-score-adj, --pids-limit, --stop-signal, --stop-timeout, --storage-opt, --sysctl, --uts,
      --volume-driver`,
    read: "--env-file, --label-file",
    write: "--cidfile",
    flag: `-i --interactive, -t --tty, -T --no-TTY, -d --detach, -P --publish-all, --rm, --init,
      --privileged, --read-only, --no-deps, --build, --service-ports`,
  }),
  describe(call, does) {
    const entrypoint = call.values("--entrypoint").at(-1);
    if (entrypoint) does.runs([entrypoint, ...call.operands.slice(1)], REMOTE);
    else runOperands(call, does, 1, REMOTE);
    // Only the mount itself is checked, since mounting the whole project is the usual way to work.
    const sources = [
      ...call.values("-v").map((volume) => /^([^:]+):/.exec(volume)?.[1]),
      ...call.values("--mount").map((mount) => /(?:^|,)(?:src|source)=([^,]+)/.exec(mount)?.[1]),
    ];
    for (const source of sources) if (source && /^\.|\//.test(source)) does.reads(source);
  },
};

const COPY: Program = {
  describe({ operands: [from, to] }, does) {
    if (from === undefined || to === undefined) return;
    const isInside = (word: string) => /^[^./][^/:]*:/.test(word);
    if (!isInside(from)) does.reads(from, { recursive: true });
    if (isInside(to)) return;
    const name = posix.basename(from.slice(from.indexOf(":") + 1));
    does.writes(does.kindOf(to) === "directory" ? `${to}/${name}` : to, { recursive: true });
  },
};

const exact = (lists: OptionLists): Program => ({ syntax: "exact", options: listOptions(lists) });

const COMPOSE: Program = {
  ...exact({
    read: "-f --file, --env-file",
    text: "-p --project-name, --profile, --project-directory, --ansi, --progress, --parallel",
  }),
  subcommands: {
    run: IN_CONTAINER,
    exec: IN_CONTAINER,
    cp: COPY,
    config: exact({ write: "-o --output" }),
    down: exact({ flag: "-v --volumes", text: "--rmi, -t --timeout" }),
  },
};

const BUILD = exact({
  read: "-f --file",
  write: "--iidfile, --metadata-file",
  text: "-t --tag, --build-arg, --target, --platform, --label, --network, --secret, -o --output",
});

/** `docker image push` is `docker push`. */
const shortForm = (renamed: Record<string, string>): Program => ({
  optionsFirst: true,
  describe({ operands: [verb, ...args], parent }, does) {
    if (verb === undefined || verb === "prune" || !parent) return;
    const name = Object.hasOwn(renamed, verb) ? (renamed[verb] as string) : verb;
    does.runs([parent.name, name, ...args], { implied: true });
  },
});

const DOCKER: Program = {
  ...exact({
    text: "-c --context, -H --host, -l --log-level, --tlscacert, --tlscert, --tlskey",
    code: "--config",
    flag: "-D --debug, --tls, --tlsverify",
  }),
  subcommands: {
    ...named("run create exec", IN_CONTAINER),
    ...named("save export", exact({ write: "-o --output" })),
    ...named("rm rmi", exact({ flag: "-f --force, -v --volumes" })),
    load: exact({ read: "-i --input" }),
    cp: COPY,
    compose: COMPOSE,
    build: BUILD,
    buildx: { subcommands: { build: BUILD } },
    container: shortForm({ ls: "ps", list: "ps", remove: "rm" }),
    image: shortForm({ ls: "images", list: "images", rm: "rmi", remove: "rmi" }),
    system: exact({ flag: "-a --all, -f --force" }),
  },
};

const REPOSITORY = "-R --repo";

/** A command whose files follow the verb and `skipped` more operands. */
const uploading = (lists: OptionLists, skipped: number): Program => ({
  ...exact(lists),
  describe({ operands: [verb = "", ...rest] }, does) {
    if (!/^(?:create|new|upload)$/.test(verb)) return;
    for (const file of rest.slice(skipped)) does.reads(file.split("#", 1)[0] as string);
  },
});

const API: Program = {
  ...exact({
    text: "-X --method, -F --field, -f --raw-field, -H --header, -q --jq, -t --template, -p --preview, --cache",
    read: "--input",
    url: "--hostname",
  }),
  describe(call, does) {
    for (const field of call.values("-F")) {
      const file = /^[^=]*=@(.+)/s.exec(field)?.[1];
      if (file) does.reads(file);
    }
    if (call.operands[0]?.includes("://")) does.reaches(call.operands[0]);
  },
};

const GH: Program = {
  ...exact({ text: REPOSITORY }),
  subcommands: {
    ...named(
      "pr issue",
      exact({
        text: `${REPOSITORY}, -t --title, -b --body, -B --base, -q --jq, --json, -H --head, --label,
          --assignee, --reviewer, --milestone, --project, -S --search, --subject, --add-label, --remove-label`,
        read: "-F --body-file, -T",
      }),
    ),
    ...named("repo workflow", exact({ text: REPOSITORY })),
    ...named("secret variable", exact({ text: `${REPOSITORY}, -b --body`, read: "-f --env-file" })),
    run: exact({ text: REPOSITORY, write: "-D --dir" }),
    gist: uploading({ text: "-d --desc, -f --filename", read: "-a --add" }, 0),
    release: uploading(
      {
        text: `${REPOSITORY}, -t --title, -n --notes, --target`,
        read: "-F --notes-file",
        write: "-D --dir, -O --output",
      },
      1,
    ),
    api: API,
  },
};

const GLAB: Program = {
  ...exact({ text: REPOSITORY }),
  subcommands: {
    ...named(
      "mr issue incident",
      exact({
        text: `${REPOSITORY}, -t --title, -d --description, -m --message, --milestone, -l --label, --unlabel,
        --assignee, --reviewer, --author, --source-branch, --target-branch, -H --head, --related-issue,
        --squash-message, --sha, --search, --output, --page, --per-page`,
      }),
    ),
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

const TEA_OPTIONS: OptionLists = {
  text: `-r --repo, -R --remote, -l --login, -o --output, -t --title, -d --description, -L --labels,
    -a --assignees, -m --milestone, -b --base, --head, --state, --limit, --page, --note`,
  read: "--body-file, --description-file, --note-file, --asset",
};

const TEA: Program = {
  subcommands: named(
    "issues issue i pulls pull pr comment c releases release r",
    exact(TEA_OPTIONS),
  ),
};

/** The clients of container engines and of GitHub, GitLab and Gitea. */
export const SERVICES: ProgramTable = {
  ...named("docker podman", DOCKER),
  "docker-compose": {
    describe: ({ args }, does) => does.runs(["docker", "compose", ...args], { implied: true }),
  },
  gh: GH,
  glab: GLAB,
  tea: TEA,
};
