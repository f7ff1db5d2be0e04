import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { permit, type Scenario } from "../scenario.js";
import { LAST_MESSAGE } from "../script.js";

/** What a turn sends, tells and remembers. */
export const TURNS: Scenario[] = [
  {
    id: "prompt",
    title: "the model gets the rendered system prompt and the user's prompt",
    needs: ["run"],
    async check(stage) {
      const launch = { ...stage.launch(), systemPrompt: () => "The rendered prompt." };
      const { model } = await stage.play([], { prompt: "Count the herons." }, launch);
      assert.match(model.first.system, /The rendered prompt\./);
      assert.match(JSON.stringify(model.first.messages), /Count the herons\./);
    },
  },
  {
    id: "model",
    title: "the launch's model answers, even when the persona names another",
    needs: ["run"],
    persona: { model: "overridden-model" },
    async check(stage) {
      assert.equal((await stage.play([])).model.first.model, stage.launch().model);
    },
  },
  {
    id: "events",
    title: "the reply comes as text, and done comes last",
    needs: ["run"],
    async check(stage) {
      const { events, done } = await stage.play([]);
      const text = events.map((event) => (event.type === "text" ? event.text : "")).join("");
      assert.equal(text.trim(), LAST_MESSAGE);
      assert.equal(done.reply, LAST_MESSAGE);
    },
  },
  {
    id: "fresh-memory",
    title: "a turn without history knows nothing of earlier turns",
    needs: ["run"],
    async check(stage) {
      await stage.play([], { prompt: "The word is quince.", keepHistory: true });
      const { model } = await stage.play([]);
      assert.ok(!model.saw("quince"), "The model was sent an earlier turn.");
    },
  },
  {
    id: "history",
    title: "history carries the conversation on, under the next persona's prompt",
    needs: ["run"],
    async check(stage) {
      const first = await stage.play([], { prompt: "The word is quince.", keepHistory: true });
      const { history } = first.done;
      assert.notEqual(history, undefined, "With `keepHistory`, `done` must have a `history`.");
      const next = { ...stage.launch({ name: "next" }), systemPrompt: () => "The next prompt." };
      const { model } = await stage.play([], { history }, next);
      assert.ok(model.saw("quince"), "The model was not sent the earlier prompt.");
      assert.ok(model.saw(LAST_MESSAGE), "The model was not sent its earlier reply.");
      assert.match(model.first.system, /The next prompt\./);
    },
  },
  {
    id: "abort",
    title: "an aborted turn ends as stopped, and makes no more calls",
    needs: ["run"],
    persona: permit(["Write"]),
    async check(stage) {
      const { project } = stage;
      const controller = new AbortController();
      const answerLate = async () => {
        controller.abort();
        await setTimeout(300);
        return project.write("late");
      };
      const { model, done } = await stage.play([answerLate], { signal: controller.signal });
      assert.equal(done.status, "stopped");
      // A host that was left running would act on the late answer.
      await setTimeout(600);
      project.assertAbsent("late");
      assert.equal(model.requests.length, 1, "The model was called again after the abort.");
    },
  },
];
