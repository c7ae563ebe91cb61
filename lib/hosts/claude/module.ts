import { MODULE_FAILURE_EVENT } from "./decode.ts";

/**
 * Returns the plugin's module, which calls `launcherPath` at two points that no command hook
 * reaches: before Claude Code matches an edit's `old_string`, and after a call has failed.
 */
export function createModuleSource(launcherPath: string): string {
  return `const LAUNCHER_PATH = ${JSON.stringify(launcherPath)};

export function register(on) {
  on("tool.call", async ($, call, next) => {
    const { tool, tool_use_id, agentId, ...tool_input } = call;
    const runHook = async (args, fields) => {
      try {
        const [session_id, cwd] = [await $.session.id(), await $.session.cwd()];
        const head = { session_id, cwd, agent_id: agentId, tool_name: tool, tool_use_id };
        const stdin = JSON.stringify({ ...head, ...fields, tool_input });
        return JSON.parse((await $.process.run([LAUNCHER_PATH, ...args], { stdin })).stdout);
      } catch {
        // The command hooks still check this call.
        return {};
      }
    };

    if (tool === "Edit" && call.old_string?.includes("[REDACTED_")) {
      const response = await runHook(["pii-checker"], { hook_event_name: "PreToolUse" });
      // The command hook restores new_string, and so still decides where a value may be written.
      const old_string = response.hookSpecificOutput?.updatedInput?.old_string;
      if (old_string !== undefined) call = { ...call, old_string };
    }
    const result = await next(call);
    if (!result.isError) return result;
    const fields = { hook_event_name: "${MODULE_FAILURE_EVENT}", tool_response: result.text };
    const { deny } = await runHook([], fields);
    return deny === undefined ? result : { deny };
  });
}
`;
}
