/** One node of an acyclic graph. */
export interface Task {
  readonly id: string;
  readonly after: readonly string[];
  /** It only waits for something else, so it does not count towards the limit. */
  readonly onlyWaits?: boolean | undefined;
}

/**
 * Runs each task once all that it waits for are over, at most `limit` at a time. After `work`
 * returns false or throws, nothing more starts, and the tasks under way are awaited.
 */
export async function schedule<T extends Task>(
  tasks: readonly T[],
  limit: number,
  work: (task: T) => Promise<boolean>,
): Promise<void> {
  const waits = new Map(tasks.map((task) => [task, new Set(task.after)]));
  const followers = new Map(tasks.map(({ id }) => [id, [] as T[]]));
  for (const [task, ids] of waits) for (const id of ids) followers.get(id)?.push(task);
  const ready = new Set(tasks.filter(({ after }) => after.length === 0));
  const errors: unknown[] = [];
  let running = 0;
  let counted = 0;
  let halted = false;

  await new Promise<void>((resolve) => {
    async function start(task: T): Promise<void> {
      try {
        if (!(await work(task))) halted = true;
      } catch (error) {
        errors.push(error);
        halted = true;
      }
      running--;
      if (!task.onlyWaits) counted--;
      for (const next of followers.get(task.id) ?? []) {
        waits.get(next)?.delete(task.id);
        if (waits.get(next)?.size === 0) ready.add(next);
      }
      advance();
    }
    function advance(): void {
      for (const task of ready) {
        if (halted || counted >= limit) break;
        ready.delete(task);
        if (!task.onlyWaits) counted++;
        running++;
        void start(task);
      }
      if (running === 0) resolve();
    }
    advance();
  });
  if (errors.length > 0) throw errors[0];
}
