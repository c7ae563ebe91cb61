import { parseNonNegativeInteger } from "../lib/cli/framework/values.ts";
import { RUNTIME_NAMES, timeCases } from "./bench/timing.ts";
import { resolveOrBuild } from "./build/on_demand.ts";
import { runScript } from "./toolchain/process.ts";
import { parseScriptArguments } from "./toolchain/arguments.ts";

await runScript("run the benchmark", async () => {
  const { options, operands } = await parseScriptArguments("deno task bench", {
    summary: "Time every event and command beside an empty program and other tools",
    description: "FILTER is a regular expression that selects cases, or rules, by name.",
    operands: ["[FILTER]"],
    options: {
      rounds: {
        valueName: "N",
        default: "45",
        parse: parseNonNegativeInteger,
        description: "How often each case runs; slow cases run a tenth as often",
      },
      runtime: { choices: RUNTIME_NAMES, description: "Time only this runtime" },
      build: { valueName: "DIR", description: "Time this build instead of a new one" },
      host: {
        description: "Instead, time 50 tool calls in real Qwen Code, in a tenth of the rounds",
      },
      soak: {
        valueName: "N",
        parse: parseNonNegativeInteger,
        description: "Instead, send one server N events and print its memory (Linux only)",
      },
      linearity: {
        description:
          "Instead, time each rule on hostile input at the usual size and at ten times that",
      },
    },
  });
  const filter = new RegExp(operands[0] ?? "", "i");
  // Imported lazily, because a larger process takes longer to spawn the timed ones.
  if (options.linearity) return (await import("./bench/linearity.ts")).checkLinearity(filter);
  const build = await resolveOrBuild(options.build);
  if (options.soak) return (await import("./bench/soak.ts")).runSoak(build, options.soak);
  if (options.host) {
    const rounds = Math.max(1, Math.ceil(options.rounds / 10));
    return (await import("./bench/real_host.ts")).timeRealHost(build, rounds);
  }
  await timeCases({
    filter,
    rounds: Math.max(1, options.rounds),
    runtimes: options.runtime ? [options.runtime] : RUNTIME_NAMES,
    build,
  });
});
