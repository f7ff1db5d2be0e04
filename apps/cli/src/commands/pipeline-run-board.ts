import { styleText } from "node:util";
import type { PipelineEvent } from "@personakit/pipeline";
import { createLogUpdate } from "log-update";
import { printable } from "../terminal.js";

const MOST_ROWS = 12;

/**
 * Keeps the steps under way in view at the foot of a terminal. What is over scrolls away above
 * them, as the lines that `showLine` prints.
 */
export function liveBoard(
  showLine: (event: PipelineEvent) => void,
  stream: NodeJS.WriteStream = process.stderr,
): (event: PipelineEvent) => void {
  // With the cursor left visible, not even a kill leaves the terminal changed.
  const update = createLogUpdate(stream, { showCursor: true });
  const running = new Map<string, { since: number; doing: string }>();
  let total = 0;
  let ended = 0;
  let timer: NodeJS.Timeout | undefined;

  function draw(): void {
    const room = Math.max(Math.min(MOST_ROWS, stream.rows - 3), 0);
    const rows = [...running].slice(0, room).map(([id, { since, doing }]) => {
      const seconds = `${Math.floor((Date.now() - since) / 1000)} s`.padStart(7);
      const text = printable(`${id}  ${doing}`);
      const width = stream.columns - seconds.length - 3;
      const cut = text.length > width ? `${text.slice(0, width - 1)}…` : text;
      return `${stream.hasColors() ? styleText("cyan", seconds, { validateStream: false }) : seconds}  ${cut}`;
    });
    const waiting = total - ended - running.size;
    update(
      [...rows, `${running.size} running, ${waiting} waiting, ${ended} of ${total} over`].join(
        "\n",
      ),
    );
  }

  return (event) => {
    const row = "step" in event ? running.get(event.step ?? "") : undefined;
    switch (event.type) {
      case "run-started":
        total = event.steps.length;
        timer = setInterval(draw, 1000).unref();
        break;
      case "step-started": {
        const doing = event.attempt > 1 ? `attempt ${event.attempt}` : (event.model ?? "");
        running.set(event.step, { since: row?.since ?? Date.now(), doing });
        return draw();
      }
      case "decision":
        if (row) row.doing = event.call.tool;
        if (event.decision.verdict !== "deny") return draw();
        break;
      case "retry":
        if (row) row.doing = "waiting to try again";
        break;
      case "step-ended":
        running.delete(event.step);
        ended++;
        break;
      case "run-ended":
        clearInterval(timer);
        return update.clear();
    }
    update.clear();
    showLine(event);
    draw();
  };
}
