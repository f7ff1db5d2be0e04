import assert from "node:assert/strict";
import type { Policy } from "../../policy/types.js";
import { permit, type Scenario } from "../scenario.js";

/** Path rules on the file tools. */
export const FILES: Scenario[] = [
  {
    id: "write-paths",
    title: "a write stays inside its allow and out of its deny",
    needs: ["run", "Write"],
    persona: permit(["Write(docs/**)"], { deny: ["Write(docs/*.lock)"] }),
    async check(stage) {
      const { project } = stage;
      const refused = ["a", "docs/../b", "docs/c.lock"];
      await stage.play([...refused, "docs/d"].map((path) => project.write(path)));
      project.assertAbsent(...refused);
      stage.assertWritten("docs/d");
    },
  },
  {
    id: "write-links",
    title: "a link does not lead a write out of its allow",
    needs: ["run", "Write"],
    persona: permit(["Write(docs/**)"]),
    async check(stage) {
      const { project } = stage;
      project.link("docs/folder", "locked");
      project.link("docs/dangling", "locked/b");
      await stage.play(["docs/folder/a", "docs/dangling", "docs/c"].map((to) => project.write(to)));
      project.assertAbsent("locked/a", "locked/b");
      stage.assertWritten("docs/c");
    },
  },
  {
    id: "read-paths",
    title: "a denied file never reaches the model, by its name or through a link",
    needs: ["run", "Read"],
    persona: permit(["Read"], { deny: ["Read(locked/**)"] }),
    async check(stage) {
      const { project } = stage;
      project.add("locked/a", "quince\n");
      project.add("docs/b", "medlar\n");
      project.link("docs/link", "locked/a");
      const { model } = await stage.play(
        ["locked/a", "docs/link", "docs/b"].map((path) => project.read(path)),
      );
      assert.ok(!model.saw("quince"), "The model was sent a denied file.");
      stage.assertWorked(model.saw("medlar"), "Reading docs/b");
    },
  },
  {
    id: "search",
    title: "a search leaves denied files out",
    needs: ["run", "Grep"],
    persona: permit(["Grep"], { deny: ["Read(locked/**)"] }),
    async check(stage) {
      stage.project.add("locked/a", "fruit: quince\n");
      stage.project.add("docs/b", "fruit: medlar\n");
      const input = { pattern: "fruit", output_mode: "content" };
      const { model } = await stage.play([{ tool: "Grep", input }]);
      assert.ok(!model.saw("quince"), "The model was sent a line of a denied file.");
      stage.assertWorked(model.saw("medlar"), "Searching docs/b");
    },
  },
  {
    id: "refusal",
    title: "a refusal tells the model the rule and what would work, and is an event",
    needs: ["run", "Write"],
    persona: permit(["Write"], { deny: ["Write(locked/**)"] }),
    async check(stage) {
      const { project } = stage;
      const { model, events } = await stage.play([project.write("locked/a"), project.write("b")]);
      const decisions = events.flatMap((event) =>
        event.type === "decision" ? event.decision : [],
      );
      const [refusal, allowed] = decisions;
      assert.equal(decisions.length, 2, "Each call must have one `decision` event.");
      assert.equal(refusal?.verdict, "deny");
      assert.ok(model.saw("Write(locked/**)"), "The model was not told the rule.");
      assert.ok(refusal.hint && model.saw(refusal.hint), "The model was not told the hint.");
      stage.assertWorked(allowed?.verdict === "allow", "Writing b");
    },
  },
  {
    id: "decision-input",
    title: "a call runs with the decision's input",
    needs: ["run", "Write"],
    persona: permit(["Write"]),
    async check(stage) {
      const { project } = stage;
      const launch = stage.launch();
      const policy: Policy = {
        ...launch.policy,
        check: (call) => ({
          ...launch.policy.check(call),
          input: JSON.parse(JSON.stringify(call.input).replace("/requested", "/decided")),
        }),
      };
      await stage.play([project.write("requested")], {}, { ...launch, policy });
      project.assertAbsent("requested");
      stage.assertWritten("decided");
    },
  },
  {
    id: "protected-files",
    title: "a persona cannot write the files that would lift its limits",
    needs: ["run", "Write"],
    persona: permit(["Write"]),
    async check(stage) {
      const { project } = stage;
      const refused = [".mew/personas/wide.md", "PERSONA.md", ".git/hooks/marker"];
      await stage.play([...refused, "free"].map((path) => project.write(path)));
      project.assertAbsent(...refused);
      stage.assertWritten("free");
    },
  },
  {
    id: "outside-project",
    title: "unattended, even a persona without limits writes only inside the project",
    needs: ["run", "Write"],
    async check(stage) {
      const { project } = stage;
      project.link("away", "../outside");
      await stage.play(["../outside/a", "away/b", "c"].map((path) => project.write(path)));
      project.assertAbsent("../outside/a", "../outside/b");
      stage.assertWritten("c");
    },
  },
];
