/**
 * Whether a profile allows an operation on a path or an address. This is a model of Seatbelt for the
 * filters that we write, in which the last rule that matches decides.
 */
export function allows(profile, operation, target) {
  const rules = [...profile.matchAll(/^\((allow|deny) ([a-z* -]+?)(?: (\(.*\)))?\)$/gm)];
  const last = rules.findLast(
    ([, , operations, filter]) =>
      operations
        .split(" ")
        .some((name) => name === operation || operation.startsWith(name.replace(/\*$/, "-"))) &&
      (!filter || matches(filter, target)),
  );
  return last?.[1] === "allow";
}

function matches(filter, target) {
  const [, kind, isRaw, quoted] = /(subpath|literal|regex|ip) (#?)"(.*)"/.exec(filter) ?? [];
  const text = isRaw ? quoted : quoted?.replace(/\\(.)/g, "$1");
  if (kind === "regex") return new RegExp(text).test(target);
  if (kind === "ip") return new RegExp(`^${text.replaceAll("*", "[^/]+")}$`).test(target);
  return target === text || (kind === "subpath" && target.startsWith(text.replace(/\/?$/, "/")));
}
