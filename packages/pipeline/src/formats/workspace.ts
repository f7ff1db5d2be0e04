import type { Located } from "@personakit/core/internal";
import type { Mount, WorkspaceSpec } from "../model/pipeline.js";
import type { Reader } from "./reader.js";
import { MOUNT, WORKSPACE } from "./schema.js";

/** A step's `workspace`. `ids` are those of all the pipeline's steps. */
export function readWorkspace(
  reader: Reader,
  node: Located,
  ids: ReadonlySet<string>,
): WorkspaceSpec {
  const { type = "copy", branch, base, ref } = reader.block(node, WORKSPACE) ?? {};
  if (type !== "worktree" && (branch ?? base)) {
    reader.fail(node, "`branch` and `base` need `type: worktree`.");
  }
  const mounts = ["mounts", "mount"].flatMap((key) =>
    reader.each(node.at(key), (mount) => readMount(reader, mount, ids)),
  );
  return { type, branch, base, ref, mounts };
}

function readMount(reader: Reader, node: Located, ids: ReadonlySet<string>): Mount | undefined {
  const mount = reader.block(node, MOUNT);
  if (!mount) return undefined;
  const written = mount.source ?? mount.path;
  if (!written || (mount.source && mount.path)) {
    return reader.fail(node, "A mount needs either `path` or `source`.");
  }
  if (mount.subset_from) {
    const [step = ""] = mount.subset_from.split(".");
    const key = node.at("subset_from");
    // Wave's audit pipelines name a step of their parent pipeline. Run alone, they get the whole source.
    if (ids.has(step)) reader.refuse(key, "subset_from", "partial mounts");
    else {
      const message = `\`subset_from\` names "${step}", which is no step here, so all of ${written} is mounted.`;
      reader.warn(key, "no-effect", message);
    }
  }
  const source = reader.path(node, written);
  const target = mount.target ? reader.path(node, mount.target.replace(/^\/+/, "")) : source;
  return { source, target, mode: mount.mode };
}
