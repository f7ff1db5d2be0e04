import { fromJsonSchema, McpServer, ResourceTemplate } from "@modelcontextprotocol/server";
import { EventsExtension } from "@modelcontextprotocol/server/ext/events";
import {
  memorySkillFiles,
  SkillsExtension,
  skillEntry,
} from "@modelcontextprotocol/server/ext/skills";
import { InMemoryTaskStore, TasksExtension } from "@modelcontextprotocol/server/ext/tasks";

/** A factory of servers with those of the SDK's own extensions that `spec` names. */
export async function extensionServer(spec) {
  const { label, skills = [], unlisted, broken, plain, tasks, taskId, events, view, custom } = spec;
  const anything = fromJsonSchema({ type: "object" });
  const say = (text) => ({ content: [{ type: "text", text }] });
  const filesOf = (path) => ({
    "SKILL.md": `---\nname: ${path.split("/").at(-1)}\ndescription: Steps\n---\n${label} ${path}`,
    "refs/more.md": `${label} more on ${path}`,
  });
  const files = Object.fromEntries(
    skills.flatMap((path) =>
      Object.entries(filesOf(path)).map(([name, text]) => [`${path}/${name}`, text]),
    ),
  );

  /** Lists nothing, reads no directories, and takes a file's URI in any spelling. */
  function unlistedSkills(baseUri) {
    const pathOf = (uri) => decodeURIComponent(uri.slice(baseUri.length)).toLowerCase();
    const source = {
      list: async () => ({ skills: [] }),
      async get(uri) {
        if (broken) throw new Error("The store is down.");
        const path = skills.find((one) => uri === `${baseUri}${one}/SKILL.md`);
        return path && skillEntry(path, filesOf(path), { baseUri });
      },
      async read(uri) {
        const name = Object.keys(files).find((one) => one.toLowerCase() === pathOf(uri));
        return name && { text: files[name] };
      },
    };
    return new SkillsExtension({ source, baseUri });
  }

  async function skillsExtension() {
    if (unlisted) return unlistedSkills(unlisted);
    if (plain !== "files") return SkillsExtension.load(memorySkillFiles(files), { pageSize: 1 });
    const entries = await Promise.all(skills.map((path) => skillEntry(path, filesOf(path))));
    const source = {
      list: async () => ({ skills: entries }),
      get: async (uri) => entries.find((entry) => entry.uri === uri),
      read: async (uri) => ({ text: files[uri.slice("skill://".length)] }),
    };
    return new SkillsExtension({ source });
  }

  const extensions = [];
  if (skills.length > 0 && plain !== "resources") extensions.push(await skillsExtension());
  const store = new InMemoryTaskStore(taskId && { createTaskId: () => taskId });
  const taskExtension = new TasksExtension(store, { defaultPollIntervalMs: 10 });
  if (tasks) extensions.push(taskExtension);
  if (events) {
    const extension = new EventsExtension();
    extension.registerEvent("build.done", {
      payloadSchema: anything,
      inputSchema: fromJsonSchema({
        type: "object",
        properties: { branch: { type: "string", "x-mcp-header": "Branch" } },
      }),
      check: (_context, _input, cursor) => ({
        events: cursor === "start" ? [{ eventId: "1", data: { label } }] : [],
        cursor: "end",
      }),
    });
    extensions.push(extension);
  }
  if (view) {
    const setup = (context) => context.capability({ mimeTypes: [`text/${label}`] });
    extensions.push({ id: "io.modelcontextprotocol/ui", setup });
  }
  if (custom) {
    const setup = (context) =>
      context.setRequestHandler("acme/who", { params: anything }, () => ({ label }));
    extensions.push({ id: custom, setup });
  }

  return () => {
    const server = new McpServer({ name: label, version: "1" }, { extensions });
    const resource = (uri, text) =>
      server.registerResource(uri, uri, {}, () => ({ contents: [{ uri, text }] }));
    server.registerTool("hello", {}, () => say(label));
    resource(`note://${label}/today`, "A note");
    if (plain === "resources") {
      for (const [path, text] of Object.entries(files)) resource(`skill://${path}`, text);
      const template = (uri, complete) =>
        server.registerResource(
          uri,
          new ResourceTemplate(uri, { list: undefined, complete }),
          {},
          () => ({ contents: [] }),
        );
      template("skill://{name}/SKILL.md", { name: () => skills });
      for (const path of skills)
        template(`skill://${path}/refs/{file}`, { file: () => ["more.md"] });
    }
    if (view) {
      resource(view, `<p>${label}</p>`);
      server.registerTool("show", { _meta: { ui: { resourceUri: view } } }, () => say(label));
      server.registerTool(`refresh_${label}`, { _meta: { ui: { visibility: ["app"] } } }, () =>
        say(label),
      );
    }
    if (tasks) {
      server.registerTool("work", {}, async (context) => {
        const task = await taskExtension.create(context);
        const handle = store.handle(task.taskId);
        const params = { message: "Go on?", requestedSchema: { type: "object", properties: {} } };
        handle.requireInput({ go: { method: "elicitation/create", params } }).then(
          ({ go }) => handle.complete(say(`${label} ${go.action}`)),
          () => {},
        );
        return task;
      });
    }
    return server;
  };
}
