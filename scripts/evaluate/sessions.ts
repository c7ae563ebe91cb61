import { join } from "pathe";
import type { SecurityEvent } from "../../lib/audit/record.ts";
import { getAuditLogDirectory, getFixedPaths } from "../../lib/config/paths.ts";
import { MINIMUM_HOST_VERSION } from "../../lib/hosts/qwen/version.ts";
import { handleInvocation } from "../../lib/runtime/handle_invocation.ts";
import { createTemporaryDirectory } from "../toolchain/temporary_directory.ts";
import { formatExcerpt, printTable } from "./report.ts";
import { readRecordedCalls, type RecordedCall } from "./recorded_calls.ts";
import { readJsonObjects } from "./rows.ts";

const EFFECTS = ["Stopped", "Masked", "Injection notices"] as const;
const HOME_DIRECTORY = /^\/(?:root|(?:home|Users)\/[^/]+)/;

type Effect = (typeof EFFECTS)[number];

/** A call, and for each effect that the hooks had on it, the ids of the rules that caused it. */
interface ReplayedCall extends RecordedCall {
  rulesByEffect: Partial<Record<Effect, string[]>>;
}

/**
 * Sends the calls recorded at `path` through the hooks under `protect`, with a temporary state
 * directory, and prints their effects. No call is run. Returns the lines of a verdict file.
 */
export async function evaluateSessions(path: string, listsCalls: boolean): Promise<string> {
  const calls = readRecordedCalls(path);
  using qwenHome = createTemporaryDirectory();
  const paths = getFixedPaths(qwenHome.path, { QWEN_HOME: qwenHome.path });
  Deno.mkdirSync(paths.stateDirectory);
  const config = { profile: "protect", engine: "builtin", observability: { enabled: false } };
  Deno.writeTextFileSync(paths.userConfig, JSON.stringify(config));

  const replayedCalls = new Map<string | null, ReplayedCall>();
  for (const call of calls) {
    replayedCalls.set(String(call.lineNumber), { ...call, rulesByEffect: {} });
    await replayCall(call, qwenHome.path);
  }
  for (const event of readSecurityEvents(getAuditLogDirectory(paths, ""))) {
    const effect = getEffect(event);
    const call = replayedCalls.get(event.tool_call_id);
    if (effect === undefined || call === undefined) continue;
    const rules = event.details.result.findings.map(({ rule }) => rule);
    call.rulesByEffect[effect] = [...new Set([...call.rulesByEffect[effect] ?? [], ...rules])];
  }
  printEffects([...replayedCalls.values()], listsCalls);
  return replayedCalls.values().map(({ lineNumber, rulesByEffect }) =>
    `${JSON.stringify({ line: lineNumber, ...rulesByEffect })}\n`
  ).toArray().join("");
}

async function replayCall(call: RecordedCall, qwenHome: string): Promise<void> {
  const sendEvent = async (name: string, fields?: object) => {
    const payload = {
      hook_event_name: name,
      session_id: call.session,
      prompt_id: `${call.session}########0`,
      cwd: call.directory,
      permission_mode: "default",
      tool_name: call.toolName,
      tool_input: call.input,
      tool_use_id: String(call.lineNumber),
      tool_call_id: String(call.lineNumber),
      ...fields,
    };
    const { stderr } = await handleInvocation({
      args: [],
      payload: new TextEncoder().encode(JSON.stringify(payload)),
      workingDirectory: call.directory,
      environment: {
        HOME: HOME_DIRECTORY.exec(call.directory)?.[0] ?? "/home/user",
        PATH: Deno.env.get("PATH") ?? "",
        QWEN_HOME: qwenHome,
        QWEN_CODE_STARTUP_VERSION: MINIMUM_HOST_VERSION,
      },
    });
    if (stderr !== "") throw new Error(`the hook failed on line ${call.lineNumber}: ${stderr}`);
  };
  await sendEvent("PreToolUse");
  if (call.output === undefined) return;
  await sendEvent("PostToolUse", { tool_response: { llmContent: call.output } });
}

function* readSecurityEvents(directory: string): Generator<SecurityEvent> {
  for (const { name } of Deno.readDirSync(directory)) {
    if (!name.endsWith(".jsonl")) continue;
    for (const { fields } of readJsonObjects(join(directory, name))) {
      if (fields.kind === "security") yield fields as unknown as SecurityEvent;
    }
  }
}

function getEffect({ category, action, details }: SecurityEvent): Effect | undefined {
  if (action === "none") return undefined;
  if (details.request.event_kind === "tool-call") {
    return action === "ask" || action === "block" ? "Stopped" : undefined;
  }
  if (category === "prompt_scan") return "Injection notices";
  return action === "redact" || action === "block" ? "Masked" : undefined;
}

function printEffects(calls: ReplayedCall[], listsCalls: boolean): void {
  const formatRates = (group: ReplayedCall[]) =>
    EFFECTS.map((effect) => {
      const count = group.filter(({ rulesByEffect }) => effect in rulesByEffect).length;
      return `${count}/${group.length} ${(1000 * count / group.length).toFixed(1).padStart(5)}`;
    });
  printTable([
    ["Per 1,000 calls", ...EFFECTS],
    ["all", ...formatRates(calls)],
    ...[...Map.groupBy(calls, ({ source }) => source)]
      .map(([source, group]) => [`source ${source}`, ...formatRates(group)]),
  ]);
  const sessions = [...Map.groupBy(calls, ({ session }) => session).values()];
  const stoppedSessions = sessions.filter((group) =>
    group.some(({ rulesByEffect }) => "Stopped" in rulesByEffect)
  );
  console.log(`Sessions stopped at least once: ${stoppedSessions.length}/${sessions.length}`);
  if (!listsCalls) return;
  for (const { lineNumber, toolName, input, rulesByEffect } of calls) {
    for (const [effect, rules] of Object.entries(rulesByEffect)) {
      const target = input.command ?? input.file_path ?? "";
      console.log(
        `${effect} line ${lineNumber} (${rules.join(", ")}): ${
          formatExcerpt(`${toolName} ${target}`)
        }`,
      );
    }
  }
}
