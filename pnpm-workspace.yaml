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
