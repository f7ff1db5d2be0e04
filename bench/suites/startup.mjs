import { compare, perProcess } from "../measure.mjs";
import { cli, fixture } from "../setup.mjs";

export default async function startup() {
  const { node, ...commands } = await compare(
    {
      node: perProcess(["-e", "0"]),
      "persona check": perProcess([cli, "check", fixture("reviewer.md"), "Read(src/app.ts)"], {
        expect: /^allow/,
      }),
      "persona --help": perProcess([cli, "--help"], { expect: /^Usage/ }),
    },
    { rounds: 25 },
  );
  return Object.entries(commands).map(([name, ours]) => ({
    name,
    ours,
    peer: node,
    peerName: "node -e 0",
    atMost: 2.5,
  }));
}
