import { CODES } from "../../protocol/messages.js";
import { waitAtMost } from "../../wait.js";
import type { Job } from "../job.js";
import { type Context, forwardIfOpen } from "../routes/context.js";
import type { Server } from "../servers/server.js";
import { LIST_WAIT_MS } from "../servers/server-set.js";
import { settingsOf, TASKS } from "./declared.js";

/** A request about one task, of the 2025 revisions or of the Tasks extension. */
export async function routeTask(context: Context, job: Job): Promise<void> {
  const { taskId, _meta } = job.params;
  const known = context.tasks.get(taskId) ?? context.servers.only;
  const [server, rival] = known ? [known] : await serversWith(context, job);
  if (!server) return job.fail(CODES.params, "There is no such task.");
  if (rival) {
    const reason = `The servers ${server.name} and ${rival.name} both have a task with this id. Give each a gateway of its own.`;
    return job.fail(CODES.params, reason);
  }
  forwardIfOpen(context, job, server, { taskId, _meta });
}

/** A tool's result is relayed unread, and a task can outlast a session, so the servers are asked. */
async function serversWith({ servers }: Context, job: Job): Promise<Server[]> {
  const able = servers.open.filter((server) => settingsOf(server, TASKS));
  if (able.length < 2) return able;
  const { taskId, _meta } = job.params;
  const answers = await Promise.all(
    able.map(async ({ upstream }) => {
      const { id, response } = upstream.request("tasks/get", { taskId, _meta });
      const answer = await waitAtMost(LIST_WAIT_MS, response);
      if (!answer) upstream.cancel(id);
      return answer;
    }),
  );
  const owners = able.filter((_, at) => answers[at]?.result);
  // A slow or failing server may have the task, and "no such task" would make the client give up.
  const unsure = able.filter((_, at) => answers[at]?.error?.code !== CODES.params);
  return owners.length > 0 ? owners : unsure.slice(0, 1);
}
