import { styleText } from "node:util";
import type { PipelineEvent } from "@personakit/pipeline";
import { createLogUpdate } from "log-update";
import { printable } from "../terminal.js";

const MOST_ROWS = 12;

/** A way to show a run's events. */
export interface Progress {
  show(event: PipelineEvent): void;
  /** Leaves the foot of the terminal free until the next event. */
  hide(): void;
}

interface Row {
  readonly kind: "work" | "items" | "gate";
  readonly since: number;
  doing: string;
}

/**
 * Keeps the steps under way in view at the foot of a terminal. What is over scrolls away above
 * them, as the lines that `showLine` prints. The total is that of the pipeline's own steps, since
 * nobody knows beforehand how many will run within them.
 */
export function liveBoard(
  showLine: (event: PipelineEvent) => void,
  stream: NodeJS.WriteStream = process.stderr,
): Progress {
  // With the cursor left visible, not even a kill leaves the terminal changed.
  const update = createLogUpdate(stream, { showCursor: true });
  const rows = new Map<string, Row>();
  let waiting = new Set<string>();
  let open = new Set<string>();
  let total = 0;
  let timer: NodeJS.Timeout | undefined;

  function format([path, { since, doing }]: [string, Row]): string {
    const seconds = `${Math.floor((Date.now() - since) / 1000)} s`.padStart(7);
    const width = stream.columns - seconds.length - 3;
    // The end of a long path says which step it is.
    const room = Math.max(width - 20, 10);
    const text = printable(`${path.length > room ? `…${path.slice(1 - room)}` : path}  ${doing}`);
    const cut = text.length > width ? `${text.slice(0, width - 1)}…` : text;
    return `${stream.hasColors() ? styleText("cyan", seconds, { validateStream: false }) : seconds}  ${cut}`;
  }

  function draw(): void {
    timer ??= setInterval(draw, 1000).unref();
    const all = [...rows];
    const count = (kind: Row["kind"]) => all.filter(([, row]) => row.kind === kind).length;
    const gates = count("gate") > 0 ? `${count("gate")} to approve, ` : "";
    const foot = `${count("work")} running, ${gates}${waiting.size} waiting, ${total - open.size} of ${total} over`;
    const room = Math.max(Math.min(MOST_ROWS, stream.rows - 3), 0);
    update([...all.slice(0, room).map(format), foot].join("\n"));
  }

  function hide(): void {
    clearInterval(timer);
    timer = undefined;
    update.clear();
  }

  const show: Progress["show"] = (event) => {
    const path = ("step" in event && event.step) || "";
    const row = rows.get(path);
    const put = (kind: Row["kind"], doing: string) =>
      rows.set(path, { kind, doing, since: row?.since ?? Date.now() });
    waiting.delete(path.replace(/[/[].*/, ""));
    switch (event.type) {
      case "run-started":
        waiting = new Set(event.steps);
        open = new Set(event.steps);
        total = open.size;
        break;
      case "step-started":
        put("work", event.attempt > 1 ? `attempt ${event.attempt}` : (event.model ?? ""));
        return draw();
      case "items":
        put("items", `${event.over} of ${event.total} items over`);
        if (event.over === event.total) rows.delete(path);
        return draw();
      case "gate":
        put("gate", "waiting for approval");
        break;
      case "decision":
        if (row) row.doing = event.call.tool;
        if (event.decision.verdict !== "deny") return draw();
        break;
      case "retry":
        if (row) row.doing = "waiting to try again";
        break;
      case "step-ended":
        rows.delete(path);
        open.delete(path);
        break;
      case "run-ended":
        return hide();
    }
    update.clear();
    showLine(event);
    draw();
  };

  return { show, hide };
}
