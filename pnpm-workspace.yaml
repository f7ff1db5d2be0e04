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
  - protobufjs
overrides:
  # Version 2 needs Node 22.
  "@hono/node-server": ^1.19.9
  # pnpm would install these optional peers. They are large, so the system tests fetch them.
  "@personakit/frameworks>@openai/agents": "-"
  "@personakit/frameworks>langchain": "-"
  # The build needs only the worker's types. The system tests fetch it whole.
  "@temporalio/worker>@temporalio/core-bridge": "-"
  "@temporalio/worker>@swc/core": "-"
  "@temporalio/worker>swc-loader": "-"
  "@temporalio/worker>webpack": "-"
  "@temporalio/worker>source-map-loader": "-"
  "@temporalio/worker>memfs": "-"
