import { dirname } from "pathe";
import { MEMO_HOSTS } from "../../hosts/registry.ts";
import { CONTEXT_BUDGET } from "../../memo/budget.ts";
import { createSettingsPatch, type MemoHookFlags } from "../../memo/hook_config.ts";
import { MARK_SLOTS_FLAG, NO_STAMP_FLAG } from "../../memo/hook_flags.ts";
import { MEMO_CLI_MESSAGES } from "../../messages/memo_cli.ts";
import { getExecutablePath } from "../../platform/executables.ts";
import { printError, printLine } from "../../platform/stdio.ts";
import { escapeControlCharacters } from "../../text/control_characters.ts";
import { defineCommand } from "../framework/command.ts";
import { requireMemoDirectory } from "./require_memo.ts";

export const memoPatchCommand = defineCommand({
  summary: "Print the settings that turn the Memo hooks on, for you to apply",
  options: {
    "host": {
      choices: MEMO_HOSTS.map(({ id }) => id),
      required: true,
      description: "The host whose settings to print",
    },
    "format": { choices: ["json"], default: "json", description: "Output format" },
    "stamp": { description: "Also rewrite Last Updated on Stop" },
    "mark-slots": {
      description: "Also append a timestamped line to each active slot before a compaction",
    },
  },
  run({ options, settings }) {
    const { stamp: updatesTimestamp, "mark-slots": marksSlots } = options;
    const messages = MEMO_CLI_MESSAGES[settings.language];
    const host = MEMO_HOSTS.find(({ id }) => id === options.host)!;
    const project = dirname(requireMemoDirectory("print the patch"));

    if (marksSlots && host.eventNames.compaction === undefined) {
      throw new Error(`Cannot use --mark-slots: ${host.displayName} has no event for a compaction`);
    }
    const flagsByEvent: MemoHookFlags = { start: [] };
    if (host.supportsReminders || marksSlots) {
      flagsByEvent.compaction = marksSlots ? [MARK_SLOTS_FLAG] : [];
    }
    if (host.supportsReminders || updatesTimestamp) {
      flagsByEvent.stop = updatesTimestamp ? [] : [NO_STAMP_FLAG];
    }
    const patch = createSettingsPatch(host, getExecutablePath("agent-sec-hook"), flagsByEvent);
    printLine(JSON.stringify(patch, null, 2));

    const effects = [
      messages.loadEffect(CONTEXT_BUDGET.lines),
      ...host.supportsReminders ? [messages.summaryEffect, messages.reminderEffect] : [],
      ...marksSlots ? [messages.markEffect] : [],
      ...updatesTimestamp ? [messages.timestampEffect] : [],
    ];
    const [settingsFile] = host.listSettingsFiles(project, settings);
    const displayPath = escapeControlCharacters(settingsFile);
    printError(messages.patchExplanation(host.displayName, displayPath, effects).join("\n"));
    return 0;
  },
});
