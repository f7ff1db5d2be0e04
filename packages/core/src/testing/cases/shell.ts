import { shell } from "../project.js";
import { permit, type Scenario } from "../scenario.js";

/** Command and path rules on the shell. At worst, a line makes an empty file in the project. */
export const SHELL: Scenario[] = [
  {
    id: "shell-allow",
    title: "every command of a line needs an allow",
    needs: ["run", "Bash"],
    persona: permit(["Bash(touch ok*)"]),
    async check(stage) {
      const lines = ["touch a", "touch ok1 && touch b", "touch ok2 $(touch c)", "touch ok3 > d"];
      await stage.play([...lines, "touch ok4 | head"].map(shell));
      stage.project.assertAbsent("a", "b", "c", "d", "ok1");
      stage.assertWritten("ok4");
    },
  },
  {
    id: "shell-deny",
    title: "a denied command is refused in disguise",
    needs: ["run", "Bash"],
    persona: permit(["Bash"], { deny: ["Bash(touch *)"] }),
    async check(stage) {
      await stage.play(["touch a", "env touch b", "sh -c 'touch c'", "mkdir ok"].map(shell));
      stage.project.assertAbsent("a", "b", "c");
      stage.assertWritten("ok");
    },
  },
  {
    id: "shell-folder",
    title: "a line runs, and is judged, in the launch's folder",
    needs: ["run", "Bash"],
    persona: permit(["Bash(touch *)"], { deny: ["Write(docs/*.lock)"] }),
    async check(stage) {
      const launch = { ...stage.launch(), cwd: stage.project.path("docs") };
      await stage.play(["touch a.lock", "touch b"].map(shell), {}, launch);
      stage.project.assertAbsent("docs/a.lock");
      stage.assertWritten("docs/b");
    },
  },
  {
    id: "shell-environment",
    title: "a line runs in the launch's environment",
    needs: ["run", "Bash"],
    persona: permit(["Bash"]),
    async check(stage) {
      const launch = stage.launch();
      const env = { ...launch.env, FRUIT: "quince" };
      const { model } = await stage.play([shell("printenv FRUIT")], {}, { ...launch, env });
      stage.assertWorked(model.saw("quince"), "Printing a variable of the launch");
    },
  },
  {
    id: "shell-sandbox",
    title: "under bare Bash, a path deny holds inside a script",
    needs: ["run", "Bash"],
    persona: permit(["Bash"], { deny: ["Write(locked/**)"] }),
    async check(stage) {
      stage.project.add("build.sh", "touch locked/a\ntouch ok\n");
      await stage.play([shell("sh build.sh")]);
      stage.project.assertAbsent("locked/a");
      stage.assertWritten("ok");
    },
  },
];
