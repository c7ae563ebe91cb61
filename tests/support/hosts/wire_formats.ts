import { readdirSync } from "node:fs";
import type { JsonObject } from "../../../lib/core/json.ts";
import type { HostId } from "../../../lib/core/host.ts";

const PAYLOAD_ROOT = new URL("../../fixtures/payloads/", import.meta.url);

/** The fields that any host's response may have. */
export interface WireResponse {
  decision?: string;
  reason?: string;
  continue?: boolean;
  stopReason?: string;
  systemMessage?: string;
  hookSpecificOutput?: {
    permissionDecision?: string;
    permissionDecisionReason?: string;
    updatedToolOutput?: { stdout?: string; llmContent?: string };
  };
}

/** One host's captured payloads, and the response fields that the real program acts on. */
export interface WireFormat {
  id: HostId;
  /** The names of captured payloads. */
  payloads: Record<"prompt" | "command" | "output" | "stop", string>;
  replyField: string;
  createShellResponse(text: string): unknown;
  /** The `decision` that blocks a prompt or a reply. */
  blockingDecision: string;
  getDenialReason(response: WireResponse): string | undefined;
  isQuestion(response: WireResponse): boolean;
  getReplacement(response: WireResponse): string | undefined;
}

function getPermissionDenial({ hookSpecificOutput: output }: WireResponse): string | undefined {
  return output?.permissionDecision === "deny" ? output.permissionDecisionReason : undefined;
}

function isPermissionQuestion({ hookSpecificOutput }: WireResponse): boolean {
  return hookSpecificOutput?.permissionDecision === "ask";
}

function getGeminiDenial({ decision, reason }: WireResponse): string | undefined {
  return decision === "deny" ? reason : undefined;
}

function listPayloadNames(shellTool: string): WireFormat["payloads"] {
  const [command, output] = [`PreToolUse-${shellTool}`, `PostToolUse-${shellTool}`];
  return { prompt: "UserPromptSubmit", command, output, stop: "Stop" };
}

export const WIRE_FORMATS: WireFormat[] = [
  {
    id: "qwen",
    payloads: listPayloadNames("run_shell_command"),
    replyField: "last_assistant_message",
    createShellResponse: (llmContent) => ({ llmContent }),
    blockingDecision: "block",
    getDenialReason: getPermissionDenial,
    isQuestion: isPermissionQuestion,
    getReplacement: ({ stopReason, hookSpecificOutput }) =>
      stopReason ?? hookSpecificOutput?.updatedToolOutput?.llmContent,
  },
  {
    id: "claude",
    payloads: listPayloadNames("bash"),
    replyField: "last_assistant_message",
    createShellResponse: (stdout) => ({ stdout, stderr: "", interrupted: false, isImage: false }),
    blockingDecision: "block",
    // Beside a `decision` of "deny", the host runs the tool.
    getDenialReason: (response) => response.decision ? undefined : getPermissionDenial(response),
    isQuestion: isPermissionQuestion,
    getReplacement: (response) => response.hookSpecificOutput?.updatedToolOutput?.stdout,
  },
  {
    id: "gemini",
    payloads: {
      prompt: "BeforeAgent",
      command: "BeforeTool-run-shell-command",
      output: "AfterTool-run-shell-command",
      stop: "AfterAgent",
    },
    replyField: "prompt_response",
    createShellResponse: (text) => ({
      llmContent:
        `<untrusted_context>\nOutput: ${text}\nProcess Group PGID: 7\n</untrusted_context>`,
    }),
    blockingDecision: "deny",
    getDenialReason: getGeminiDenial,
    isQuestion: ({ decision }) => decision === "ask",
    getReplacement: getGeminiDenial,
  },
  {
    id: "codex",
    payloads: listPayloadNames("bash"),
    replyField: "last_assistant_message",
    createShellResponse: (text) => text,
    blockingDecision: "block",
    // Beside a `decision` or `continue`, the host runs the tool.
    getDenialReason: (response) =>
      response.decision || "continue" in response ? undefined : getPermissionDenial(response),
    isQuestion: () => false,
    getReplacement: ({ decision, reason }) => decision === "block" ? reason : undefined,
  },
];

/** Returns a captured payload of `hostId`, in the session `s1` and the directory `project`. */
export function loadHostPayload(
  hostId: HostId,
  name: string,
  project: string,
  overrides: JsonObject = {},
): JsonObject {
  const text = Deno.readTextFileSync(new URL(`${hostId}/${name}.json`, PAYLOAD_ROOT));
  const payload = JSON.parse(text.replaceAll("/home/user/project", project));
  return { ...payload, session_id: "s1", transcript_path: null, ...overrides };
}

export function listHostPayloads(hostId: HostId): string[] {
  return readdirSync(new URL(hostId, PAYLOAD_ROOT)).map((name) => name.replace(/\.json$/, ""));
}
