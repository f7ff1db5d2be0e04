import type { Word } from "../words.js";
import type { OptionLists } from "./option-lists.js";
import type { Program, ProgramCall, ProgramTable } from "./program.js";
import { named } from "./table-parts.js";
import { ownHost } from "./toolchains/usual-hosts.js";

/** A program of which the table knows only the names of subcommands and of the options before them. */
function tool(aliases: string, options: OptionLists = {}, subcommands: ProgramTable = {}): Program {
  return { syntax: "exact", runsCode: true, aliases, options, subcommands };
}

const CLUSTER: OptionLists = {
  text: `-n --namespace, --context, --kube-context, --cluster, --user, --as, --as-group, --token,
    --request-timeout, -s --server`,
  read: "--kubeconfig",
};

const RESOURCES = `pods pod po, services service svc, deployments deployment deploy, nodes node no,
  namespaces namespace ns, configmaps configmap cm, secrets secret, jobs job, cronjobs cronjob cj,
  statefulsets statefulset sts, daemonsets daemonset ds, replicasets replicaset rs, ingresses ingress ing,
  persistentvolumes persistentvolume pv, persistentvolumeclaims persistentvolumeclaim pvc,
  serviceaccounts serviceaccount sa, customresourcedefinitions customresourcedefinition crd crds,
  horizontalpodautoscalers horizontalpodautoscaler hpa, networkpolicies networkpolicy netpol,
  poddisruptionbudgets poddisruptionbudget pdb, replicationcontrollers replicationcontroller rc,
  resourcequotas resourcequota quota, limitranges limitrange limits, storageclasses storageclass sc,
  priorityclasses priorityclass pc, certificatesigningrequests certificatesigningrequest csr,
  endpoints ep, events event ev, roles role, rolebindings rolebinding, clusterroles clusterrole,
  clusterrolebindings clusterrolebinding`;

/** `pod/a` is `pod a`, `pods,secrets` is each of them, and `deployments.apps` is `deployments`. */
function eachResource({ args, operands: [first] }: ProgramCall): Word[][] {
  if (first === undefined || !/[/,.A-Z]/.test(first)) return [];
  const [kinds = "", ...name] = first.split("/");
  const at = args.indexOf(first);
  return kinds
    .split(",", 16)
    .map((kind) => args.toSpliced(at, 1, kind.toLowerCase().replace(/\..*/s, ""), ...name));
}

const ON_RESOURCES: Program = {
  syntax: "exact",
  aliases: RESOURCES,
  options: [
    CLUSTER,
    {
      text: "-o --output, -l --selector",
      read: "-f --filename, --from-file, --from-env-file, --patch-file",
      flag: "-A --all-namespaces",
    },
  ],
  implies: eachResource,
  describe(call, does) {
    for (const source of call.values("--from-file")) does.reads(source.replace(/^[^=]*=/, ""));
  },
};

const IN_POD: Program = {
  syntax: "exact",
  options: [CLUSTER, { text: "-c --container, --image" }],
  describe: ({ operands, beforeDashes = 1 }, does) =>
    does.runs(operands.slice(beforeDashes), { remote: true }),
};

/** The same arguments under another subcommand, when `applies`. */
function also(
  subcommands: Readonly<Record<string, string>>,
  applies: (args: readonly Word[]) => boolean = () => true,
): (call: ProgramCall) => Word[][] {
  return ({ args, operands: [name = ""] }) =>
    Object.hasOwn(subcommands, name) && applies(args)
      ? [args.toSpliced(args.indexOf(name), 1, ...(subcommands[name] as string).split(" "))]
      : [];
}

const TERRAFORM_OPTIONS: OptionLists = {
  flag: "-auto-approve, -destroy",
  text: "-var, -target, -replace",
  read: "-var-file",
};

/** Programs that manage a system's packages and services, or a cluster. */
export const ADMINISTRATION: ProgramTable = {
  ...named("kubectl oc", {
    reaches: ownHost(/^(?!(?:completion|config|help|kustomize|options|version) )/),
    ...tool("", CLUSTER, {
      ...named("get describe delete edit patch scale label annotate create", ON_RESOURCES),
      ...named("exec run debug", IN_POD),
    }),
  }),
  helm: {
    reaches: ownHost(
      /^(?:install|upgrade|uninstall|delete|rollback|list|ls|status|push|pull|repo (?:add|update)) /,
    ),
    ...tool(
      "uninstall del delete un, list ls, show inspect, dependency dep dependencies, history hist, pull fetch",
      CLUSTER,
      {
        repo: tool("remove rm, update up, list ls"),
        plugin: tool("uninstall rm remove, install add, update up, list ls"),
        dependency: tool("update up, list ls"),
      },
    ),
  },
  ...named("terraform tofu", {
    ...tool(
      "",
      { chdir: "-chdir" },
      named("apply destroy", { syntax: "words", options: TERRAFORM_OPTIONS }),
    ),
    syntax: "words",
  }),
  brew: tool(
    "install instal, uninstall uninstal rm remove, list ls, update up, link ln, info abv, doctor dr",
  ),
  ...named("apt apt-get", {
    ...tool("full-upgrade dist-upgrade, autoremove auto-remove, show info", {
      text: "-o --option, -t --target-release",
    }),
    implies: also({
      purge: "remove --purge",
      autopurge: "autoremove --purge",
      reinstall: "install --reinstall",
    }),
  }),
  ...named("dnf yum", tool("install in, remove rm erase, upgrade up update")),
  gem: { ...tool("install i"), reaches: ownHost(/^(?:install|i|push|yank|owner) /) },
  ...named("aws az gcloud gsutil", {
    ...tool(""),
    reaches: ownHost(/^(?!(?:configure|config|help|version) )/),
  }),
  systemctl: {
    ...tool(
      `try-restart condrestart, stop condstop,
      try-reload-or-restart reload-or-try-restart condreload force-reload`,
      { text: "-H --host, -M --machine, -t --type, -s --signal" },
    ),
    implies: also({ enable: "start", disable: "stop", mask: "stop" }, (args) =>
      args.includes("--now"),
    ),
  },
  service: {
    runsCode: true,
    describe({ operands: [unit, verb] }, does) {
      if (unit && verb) does.runs(["systemctl", verb, unit], { implied: true });
    },
  },
};
