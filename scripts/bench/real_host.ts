import { QwenFixture } from "../../tests/support/qwen.ts";
import { readFile, runShell } from "../../tests/support/scripted_model.ts";
import { readSecurityEvents } from "../../tests/support/stored_state.ts";
import { QWEN_CODE_VERSION } from "../toolchain/node.ts";
import { requireSuccess } from "../toolchain/process.ts";
import { KB, readSamples } from "./inputs.ts";
import { computeMedian } from "./measure.ts";

const CALL_COUNT = 50;

const CONFIGURATIONS = {
  "without the extension": { isInstalled: false, isServerEnabled: false },
  "with the server": { isInstalled: true, isServerEnabled: true },
  "one-shot": { isInstalled: true, isServerEnabled: false },
};

type Configuration = (typeof CONFIGURATIONS)[keyof typeof CONFIGURATIONS];

/** Times a headless run of real Qwen Code under each configuration, interleaved, and prints each. */
export async function timeRealHost(build: string, rounds: number): Promise<void> {
  const durations = new Map(Object.keys(CONFIGURATIONS).map((name) => [name, [] as number[]]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, configuration] of Object.entries(CONFIGURATIONS)) {
      durations.get(name)!.push(await timeRun(build, configuration));
    }
  }
  console.log(
    `${CALL_COUNT} tool calls in Qwen Code ${QWEN_CODE_VERSION}, median of ${rounds} runs`,
  );
  const [baselineMs] = [...durations.values()].map(computeMedian);
  for (const [name, values] of durations) {
    const ms = computeMedian(values);
    const extraMs = ((ms - baselineMs) / CALL_COUNT).toFixed(0);
    console.log(`${name}: ${(ms / 1000).toFixed(2)} s, ${extraMs} ms more per call`);
  }
}

async function timeRun(build: string, configuration: Configuration): Promise<number> {
  using host = await QwenFixture.create(build);
  if (configuration.isInstalled) host.linkExtension();
  host.writeConfig({ profile: "protect", server: { enabled: configuration.isServerEnabled } });
  const calls = (await readSamples("prose", 4 * KB, CALL_COUNT / 2)).flatMap((text, index) => [
    readFile(host.writeFile(`docs/${index}.md`, text)),
    runShell(`wc -l docs/${index}.md`),
  ]);
  const startTime = performance.now();
  const run = await host.runPrompt("Count the lines", calls);
  const ms = performance.now() - startTime;
  requireSuccess("qwen", run);
  const scanCount = readSecurityEvents(host, "code_scan").length;
  if (run.toolResults.length !== CALL_COUNT || configuration.isInstalled !== scanCount > 0) {
    throw new Error(`the run made ${run.toolResults.length} calls and ${scanCount} command scans`);
  }
  return ms;
}
