import { assertEquals } from "@std/assert";
import { claimReminder, resetReminder } from "../../../lib/memo/reminder_schedule.ts";
import { Session } from "../../../lib/session/session.ts";
import { loadEvent } from "../../support/payloads.ts";
import { decodeQwenRequests } from "../../support/requests.ts";
import { Sandbox } from "../../support/sandbox.ts";

const FULL = { compactionProgress: 0.9, isContinuation: false };
const EMPTY = { compactionProgress: 0.1, isContinuation: false };

function decodeStopEvent(context_usage, context_limit) {
  return decodeQwenRequests(loadEvent("Stop", { context_usage, context_limit }))[0].event;
}

Deno.test("the reminder comes before Qwen Code compacts, for any window", () => {
  using sandbox = new Sandbox();
  const compactsAt = { 32_000: 27_200, 64_000: 31_000, 128_000: 95_000, 1_000_000: 850_000 };
  for (const [size, tokens] of Object.entries(compactsAt)) {
    const limit = Number(size);
    const session = new Session({ stateDirectory: sandbox.stateDirectory }, size);
    const remindsAtUsage = (used: number) =>
      claimReminder(session, decodeStopEvent(used / limit, limit));
    assertEquals([remindsAtUsage(tokens * 0.8), remindsAtUsage(tokens * 0.9)], [false, true], size);
  }
});

Deno.test("the reminder comes once between compactions", () => {
  using sandbox = new Sandbox();
  const session = new Session({ stateDirectory: sandbox.stateDirectory }, "one");
  const simulateStops = () =>
    [EMPTY, FULL, FULL, EMPTY, FULL].map((use) => claimReminder(session, use));
  assertEquals(simulateStops(), [false, true, false, false, false]);
  resetReminder(session);
  assertEquals(simulateStops(), [false, true, false, false, false]);
});

Deno.test("a compaction within the reminder's own round starts no loop", () => {
  using sandbox = new Sandbox();
  const session = new Session({ stateDirectory: sandbox.stateDirectory }, "one");
  assertEquals(claimReminder(session, FULL), true);
  resetReminder(session);
  assertEquals(claimReminder(session, { ...FULL, isContinuation: true }), false);
  assertEquals(claimReminder(session, FULL), true, "The next turn is in a new cycle");
});
