import { POOLED_CHANNELS } from "../../lib/server/protocol.ts";
import { ExtensionFixture, HOST_ENVIRONMENT } from "../../tests/support/contract.ts";
import {
  createBatchEvent,
  createCommandEvent,
  createOutputEvent,
  createPromptEvent,
  createStopEvent,
} from "../../tests/support/payloads.ts";
import { getServer } from "../../tests/support/server.ts";
import { COMMANDS, KB, MB, PROMPTS, readSamples } from "./inputs.ts";
import { readServerUsage } from "./server_usage.ts";

const REPORT_COUNT = 10;
const EVENTS_PER_TURN = 50;
const EVENTS_PER_SESSION = 1000;
const IDLE_MS = 5000;

/** Sends one server `eventCount` events, and prints its memory as they pass and its idle CPU time. */
export async function runSoak(build: string, eventCount: number): Promise<void> {
  using fixture = new ExtensionFixture(build);
  fixture.writeConfig({ profile: "protect" });
  await fixture.startServer();
  const [outputs, [largeOutput]] = [
    await readSamples("code", 4 * KB, 500),
    await readSamples("code", MB),
  ];
  const createEvent = (index: number) => {
    if (index % EVENTS_PER_SESSION === 1) return createOutputEvent(largeOutput);
    if (index % EVENTS_PER_TURN === 0) return createPromptEvent(PROMPTS[index % PROMPTS.length]);
    if (index % EVENTS_PER_TURN === EVENTS_PER_TURN - 1) return createStopEvent("Done.");
    // As from the host, each result is followed by its batch, which removes its session state.
    if (index % 3 === 2) return createBatchEvent(["success", "Checked already"]);
    return index % 3 === 0
      ? createCommandEvent(`${COMMANDS[index % COMMANDS.length]}; ls build-${index}`)
      : createOutputEvent(outputs[(index >> 1) % outputs.length]);
  };

  using client = createInProcessClient(fixture);
  const reportInterval = Math.ceil(eventCount / REPORT_COUNT);
  for (let index = 0; index < eventCount; index++) {
    const session_id = `session-${Math.floor(index / EVENTS_PER_SESSION)}`;
    const event = { ...createEvent(index), session_id, tool_call_id: "call_0" };
    await client.sendPayload(fixture.serializeEvent(event));
    if ((index + 1) % reportInterval !== 0) continue;
    const { residentMegabytes, peakMegabytes, cpuMs } = readServerUsage(fixture)!;
    console.log(
      `${index + 1} events: ${residentMegabytes.toFixed(0)} MB resident, ` +
        `${peakMegabytes.toFixed(0)} MB at the peak, ${cpuMs} ms of CPU time`,
    );
  }
  const { cpuMs } = readServerUsage(fixture)!;
  await new Promise((resolve) => setTimeout(resolve, IDLE_MS));
  console.log(`Idle for ${IDLE_MS} ms: ${readServerUsage(fixture)!.cpuMs - cpuMs} ms of CPU time`);
}

/** Speaks the client's protocol without starting a process for each event. */
function createInProcessClient(fixture: ExtensionFixture) {
  const { directory } = getServer(fixture);
  const openBothEnds = (name: string) =>
    Deno.openSync(`${directory}/${name}`, { read: true, write: true });
  const queue = openBothEnds("queue");
  let requestCount = 0;
  const variables = Object.entries({ ...fixture.env, ...HOST_ENVIRONMENT });
  const header = [fixture.project, 0, ...variables.map((entry) => entry.join("="))];
  const buffer = new Uint8Array(64 * KB);

  async function sendPayload(payload: string): Promise<void> {
    // The server releases a channel shortly after its response, so the channels take turns.
    const channel = POOLED_CHANNELS[requestCount++ % POOLED_CHANNELS.length];
    using input = openBothEnds(`${channel}.in`);
    using output = openBothEnds(`${channel}.out`);
    queue.writeSync(new TextEncoder().encode(`${channel}\n`));
    const request = new TextEncoder().encode(`${[header.length, ...header, payload].join("\0")}\0`);
    for (let written = 0; written < request.length;) {
      written += await input.write(request.subarray(written));
    }
    let response = "";
    while (!/^=\d+\n.*\n$/ms.test(response)) {
      response += new TextDecoder().decode(buffer.subarray(0, await output.read(buffer) ?? 0));
      if (/^-$|checked nothing/m.test(response)) {
        throw new Error(`the server responded ${response}`);
      }
    }
    input.writeSync(new TextEncoder().encode("\n"));
  }
  return {
    sendPayload,
    [Symbol.dispose]: () => queue.close(),
  };
}
