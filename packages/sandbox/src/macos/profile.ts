/** What a command may do with a path, and with all beneath it that has no place of its own. */
export interface Place {
  readonly path: string;
  readonly access: "write" | "read" | "none";
  /** Programs may serve and reach Unix sockets here. */
  readonly sockets?: boolean;
  /** It stands for each path that starts with this text. */
  readonly isPrefix?: boolean;
}

/** The ports of this machine that a command may reach under a domain limit. */
export type Ports = { readonly allBut: readonly number[] } | { readonly only: readonly number[] };

/** All that one command's profile says. */
export interface ProfileRules {
  /** A deeper place outranks a shallower one. Of two on one path, the later counts. */
  readonly places: readonly Place[];
  /** Paths whose contents stay unread and unchanged, whatever the places say. */
  readonly hidden: readonly string[];
  /** Folders that cannot be renamed, which would free the paths in them. */
  readonly pinned: readonly string[];
  /** Undefined when the network stays as it is. */
  readonly ports: Ports | undefined;
}

const DEVICES = `(regex #"^/dev/(null|zero|tty|ptmx|dtracehelper|stdout|stderr|fd/[0-9]+|ttys[0-9]+)$")`;
/** Names and sizes stay in sight, so that git finds a hidden file unchanged. */
const CONTENTS = "file-read-data file-read-xattr";

/** Seatbelt's text for these rules. In it, the last rule that matches decides. */
export function writeProfile(
  base: string,
  { places, hidden, pinned, ports }: ProfileRules,
): string {
  const sorted = [...places].sort((a, b) => a.path.length - b.path.length);
  return [
    base,
    "(allow file-read*)",
    `(allow ${CONTENTS} (subpath "/"))`,
    "(allow pseudo-tty)",
    `(allow file-write* file-ioctl ${DEVICES})`,
    // Typing into the user's terminal would run a command outside.
    "(if (defined? 'TIOCSTI) (deny file-ioctl (ioctl-command TIOCSTI)))",
    "(allow system-socket (socket-domain AF_UNIX))",
    ...networkRules(ports),
    ...[...sorted, ...hidden.map((path): Place => ({ path, access: "none" }))].flatMap(placeRules),
    ...pinned.map((path) => `(deny file-write-unlink (literal ${quote(path)}))`),
    "",
  ].join("\n");
}

function placeRules({ path, access, sockets, isPrefix }: Place): string[] {
  const filter = isPrefix
    ? `(regex ${quote(`^${path.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}`)})`
    : `(subpath ${quote(path)})`;
  const verb = (isOpen: boolean | undefined) => (isOpen ? "allow" : "deny");
  return [
    `(${verb(access !== "none")} ${CONTENTS} ${filter})`,
    // A rule that names an operation outranks one with a wildcard, and pins name this one.
    `(${verb(access === "write")} file-write* file-write-unlink ${filter})`,
    `(${verb(sockets)} network-bind (local unix-socket ${filter}))`,
    `(${verb(sockets)} network-outbound (remote unix-socket ${filter}))`,
  ];
}

function networkRules(ports: Ports | undefined): string[] {
  const to = (address: string) => `network-outbound (remote ip "${address}")`;
  // `localhost` would not match a socket that serves both IPv4 and IPv6.
  const serve = '(allow network-bind network-inbound (local ip "*:*"))';
  if (!ports) {
    const names = '(allow network-outbound (literal "/private/var/run/mDNSResponder"))';
    return [serve, `(allow ${to("*:*")})`, names];
  }
  return "only" in ports
    ? [serve, ...ports.only.map((port) => `(allow ${to(`localhost:${port}`)})`)]
    : [
        serve,
        `(allow ${to("localhost:*")})`,
        ...ports.allBut.map((port) => `(deny ${to(`localhost:${port}`)})`),
      ];
}

const quote = (text: string): string => `"${text.replace(/["\\]/g, "\\$&")}"`;
