import type { Word } from "../words.js";

const DOCKER = [
  ..."attach commit cp create diff exec export kill logs pause rename restart rm run start stop unpause update wait"
    .split(" ")
    .map((verb) => `container ${verb} = ${verb}`),
  ..."history import load pull push save tag".split(" ").map((verb) => `image ${verb} = ${verb}`),
  "container remove = container rm = rm",
  "container ls = container list = container ps = ps",
  "image ls = image list = images",
  "image rm = image remove = rmi",
  "image build = builder build = buildx build = build",
  "push > compose push",
];

/**
 * Commands that do the same, by the program that a rule names. A rule about a command that starts
 * like one side of `=` holds for the others. With `>`, only a rule about the first side does.
 * A side that starts with `/` names its own program.
 */
const SAME: Readonly<Record<string, readonly string[]>> = {
  git: [
    "checkout -b = switch -c",
    "checkout -B = switch -C",
    "checkout -b > checkout -B > switch -C",
    "switch -c > checkout -B > switch -C",
    "branch -f > checkout -B > switch -C",
    "branch --force > checkout -B > switch -C",
    "checkout -f > switch -f > switch --discard-changes",
    "checkout --force > switch -f > switch --discard-changes",
    "stash push = stash save",
  ],
  gh: ["pr checkout > co", "pr create > /hub pull-request"],
  npm: ["exec = x = /npx", "test = run test", "start = run start"],
  npx: ["/npx > /npm exec"],
  pnpm: ["dlx > /pnpx", "test = run test", "start = run start"],
  pnpx: ["/pnpx > /pnpm dlx"],
  bun: ["x > /bunx"],
  bunx: ["/bunx > /bun x"],
  uv: ["tool run > /uvx"],
  uvx: ["/uvx > /uv tool run"],
  python: ["-m pip > /pip", "-m pytest > /pytest"],
  docker: [...DOCKER, "compose > /docker-compose"],
  podman: DOCKER,
  "docker-compose": ["/docker-compose > /docker compose"],
  terraform: ["destroy = apply -destroy"],
  tofu: ["destroy = apply -destroy"],
  systemctl: ["reboot > /reboot", "poweroff > /poweroff", "halt > /halt"],
  ...Object.fromEntries(
    ["reboot", "poweroff", "halt"].map((name) => [name, [`/${name} > /systemctl ${name}`]]),
  ),
  kill: ["-9 = -KILL = -SIGKILL = -s KILL = -s SIGKILL = -s 9"],
};

/** The patterns for the other commands that do what this one names. Its first word is `program`. */
export function sameCommands(program: string, pattern: readonly Word[]): Word[][] {
  const key = program === "python3" ? "python" : program;
  if (!Object.hasOwn(SAME, key)) return [];
  const words = [program, ...pattern.slice(1)];
  const wordsOf = (side: string) =>
    side.startsWith("/") ? side.slice(1).split(" ") : [program, ...side.split(" ")];
  return (SAME[key] as readonly string[]).flatMap((entry) => {
    const sides = entry.split(/ [=>] /).map(wordsOf);
    const named = (entry.includes(">") ? sides.slice(0, 1) : sides).find((side) =>
      side.every((word, at) => words[at] === word || words[at] === `${word}*`),
    );
    if (!named) return [];
    const isOpen = pattern[named.length - 1]?.endsWith("*");
    const rest = [...(isOpen ? ["*"] : []), ...words.slice(named.length)];
    return sides.filter((side) => side !== named).map((side) => [...side, ...rest]);
  });
}
