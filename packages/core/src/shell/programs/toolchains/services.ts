import { posix } from "node:path";
import type { OptionLists } from "../option-lists.js";
import type { Program, ProgramTable } from "../program.js";
import { named } from "../table-parts.js";
import { runOperands } from "./runner.js";
import { IMAGE_REGISTRY } from "./usual-hosts.js";

const REMOTE = { remote: true };

const IN_CONTAINER: Program = {
  syntax: "exact",
  optionsFirst: true,
  options: {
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
  },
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

const exact = (lists: OptionLists): Program => ({ syntax: "exact", options: lists });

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

const BUILD_OPTIONS = exact({
  read: "-f --file",
  write: "--iidfile, --metadata-file",
  text: "-t --tag, --build-arg, --target, --platform, --label, --network, --secret, -o --output",
  flag: "--push",
});

const BUILD: Program = {
  ...BUILD_OPTIONS,
  describe(call, does) {
    if (!call.has("--push")) return;
    const tags = call.values("-t");
    does.runs([call.parent?.parent?.name ?? call.parent?.name ?? "", "push", ...tags], {
      implied: true,
    });
  },
};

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
    ...named("push pull login", {
      ...exact({ text: "--platform, -u --username, -p --password" }),
      reaches: IMAGE_REGISTRY,
    }),
    load: exact({ read: "-i --input" }),
    cp: COPY,
    compose: COMPOSE,
    build: BUILD,
    buildx: { subcommands: { build: BUILD }, aliases: "build b" },
    ...named("volume network", { subcommands: {}, aliases: "rm remove, ls list" }),
    container: shortForm({ ls: "ps", list: "ps", remove: "rm" }),
    image: shortForm({ ls: "images", list: "images", rm: "rmi", remove: "rmi" }),
    system: exact({ flag: "-a --all, -f --force" }),
  },
};

/** The clients of container engines. */
export const SERVICES: ProgramTable = {
  ...named("docker podman", DOCKER),
  "docker-compose": {
    describe: ({ args }, does) => does.runs(["docker", "compose", ...args], { implied: true }),
  },
};
