import type { JsonObject } from "../../lib/core/json.ts";

/**
 * Returns the captured Qwen Code event in tests/fixtures/payloads/qwen/`name`.json. The
 * top-level fields in `overrides` replace the captured ones, and `undefined` removes one. All
 * events share one session id and one prompt id.
 */
export function loadEvent(name: string, overrides: JsonObject = {}): JsonObject {
  const file = new URL(`../fixtures/payloads/qwen/${name}.json`, import.meta.url);
  return { ...JSON.parse(Deno.readTextFileSync(file)), ...overrides };
}

/** The directory that the events were captured in. */
export const CAPTURED_CWD = "/home/user/project";

export function createPromptEvent(prompt: string): JsonObject {
  return loadEvent("UserPromptSubmit", { prompt, submitted_prompt: prompt });
}

export function createCommandEvent(command: string): JsonObject {
  return loadEvent("PreToolUse-run_shell_command", { tool_input: { command } });
}

export function createSkillEvent(skill: string): JsonObject {
  return loadEvent("PreToolUse-skill", { tool_input: { skill } });
}

/** Returns the result of a `read_file` call that yielded `llmContent`. */
export function createOutputEvent(llmContent: string): JsonObject {
  const tool_response = { llmContent, returnDisplay: "" };
  return loadEvent("PostToolUse-read_file", { tool_response });
}

export function createStopEvent(reply: string): JsonObject {
  return loadEvent("Stop", { last_assistant_message: reply });
}

/** Returns a batch of shell results, whose call ids are `call_0`, `call_1` and so on. */
export function createBatchEvent(
  ...results: [status: "success" | "error", text: string][]
): JsonObject {
  const tool_calls = results.map(([status, text], index) => ({
    tool_name: "run_shell_command",
    tool_input: { command: "make" },
    tool_call_id: `call_${index}`,
    status,
    tool_response: {
      response_parts: [{
        functionResponse: { response: { [status === "error" ? "error" : "output"]: text } },
      }],
    },
  }));
  return loadEvent("PostToolBatch", { tool_calls });
}
