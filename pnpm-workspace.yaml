packages:
  - packages/*
  - apps/*
  - examples/*
  - bench
engineStrict: true
updateNotifier: false
ignoredBuiltDependencies:
  - "@anthropic-ai/claude-code"
  - esbuild
overrides:
  # Version 2 needs Node 22.
  "@hono/node-server": ^1.19.9
  # pnpm would install these optional peers. They are large, so the system tests fetch them.
  "@personakit/frameworks>@openai/agents": "-"
  "@personakit/frameworks>langchain": "-"
