import { Buffer } from "node:buffer";
import type { Sandbox } from "./sandbox.ts";

export const OLD_STAMP = "2020-05-01T09:30:00Z";

/** Returns a valid Memo header. Each given option replaces the lines of its section. */
export function createMemoHeader({
  stamp = OLD_STAMP,
  objective = ["Move invoice export from cron to the job queue, with no downtime."],
  phases = ["- Inventory: Done", "- Queue worker: In Progress", "- Remove cron: Pending"],
  decisions = ["- 2020-05-01 09:10 Retry three times, then park the job (leader)"],
  agents = ["- backend: writing the worker"],
} = {}): string {
  return [
    [`# Project Status (Last Updated: ${stamp})`],
    ["## Objective", ...objective],
    ["## Phase Progress", ...phases],
    ["## Team Decisions", ...decisions],
    ["## Active Agents", ...agents],
  ].map((lines) => lines.join("\n")).join("\n\n") + "\n";
}

export function createMemoSlot(
  agent: string,
  accomplishments = ["- Mapped the old cron jobs"],
): string {
  return [
    `# ${agent} (Last Updated: ${OLD_STAMP})`,
    "## Current Task",
    "## Accomplishments",
    ...accomplishments,
    "## Decisions",
    "## Issues",
  ].join("\n") + "\n";
}

/** Returns `count` decisions a minute apart, the oldest first, each named `choice N.` */
export function createDecisions(count: number): string[] {
  return Array.from({ length: count }, (_, index) => {
    const time = new Date(Date.parse(OLD_STAMP) + index * 60_000).toISOString();
    return `- ${time.slice(0, 10)} ${time.slice(11, 16)} Settled choice ${index}. (leader)`;
  });
}

/** Gives the sandbox's project a Memo with a slot for `backend`, and returns the Memo directory. */
export function writeMemo(
  sandbox: Sandbox,
  header: string | Uint8Array = createMemoHeader(),
): string {
  sandbox.writeFile(".harness/status.md", header);
  sandbox.writeFile(".harness/agents/backend.md", createMemoSlot("backend"));
  return `${sandbox.project}/.harness`;
}

/** Returns an event with the fields that Claude Code's hooks reference lists for it. */
export function createClaudeEvent(
  name: "SessionStart" | "PreCompact" | "Stop",
  cwd: string,
  overrides = {},
) {
  const eventFields = {
    SessionStart: { source: "startup", model: "claude-model" },
    PreCompact: { trigger: "auto", custom_instructions: "" },
    Stop: { stop_hook_active: false, last_assistant_message: "Finished." },
  };
  return {
    session_id: "5b1c0f0e-7d0a-4a53-9c55-2f7f3f1f6a10",
    transcript_path: "/home/user/.claude/projects/project/5b1c0f0e.jsonl",
    cwd,
    permission_mode: "default",
    hook_event_name: name,
    ...eventFields[name],
    ...overrides,
  };
}

/** Encodes `text` as UTF-16 with a byte order mark. */
export function encodeUtf16(text: string, byteOrder = "le"): Uint8Array {
  const bytes = Buffer.from(`\uFEFF${text}`, "utf16le");
  return new Uint8Array(byteOrder === "le" ? bytes : bytes.swap16());
}
