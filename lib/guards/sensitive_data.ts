import { type CheckResult, createCheckResult, type GuardResult } from "../core/check.ts";
import type { ToolResultEvent } from "../core/event.ts";
import { listOperations, type ToolCall } from "../core/operation.ts";
import { createScan, getIncompleteReason } from "../core/scan.ts";
import { flattenJson } from "../text/flatten_json.ts";
import { mapStrings } from "../text/map_strings.ts";
import { findPlaceholders, removePlaceholderTag } from "../text/placeholders.ts";
import type { Guard, GuardContext } from "./guard.ts";
import { resetRewriteLimit } from "./rewrite_limit.ts";
import {
  formatCallLabel,
  hasContent,
  listOutputTargets,
  reportUnseenOutput,
  type ScanTarget,
} from "./scan_targets.ts";
import {
  checkAlteredPlaceholders,
  checkMisspelledPlaceholders,
} from "./sensitive/altered_placeholders.ts";
import { checkTarget } from "./sensitive/check_target.ts";
import { learnEnvFiles } from "./sensitive/learn_values.ts";
import { restorePlaceholders } from "./sensitive/restore.ts";
import { checkWriteBack } from "./sensitive/write_back.ts";

/** Scans all that goes into and comes out of the model for credentials and personal data. */
export const checkSensitiveData: Guard = async (context) => {
  const { event, settings } = context;
  const mode = settings.values["piiChecker.mode"];
  const canWithhold = mode === "redact" || mode === "block";
  if (event.kind === "prompt" && canWithhold) resetRewriteLimit(context);
  if (event.kind === "prompt" || event.kind === "tool-result") await learnEnvFiles(context);

  const targets = listScanTargets(context, canWithhold).filter(hasContent);
  const checks = await Promise.all(targets.map((target) => checkTarget(target, context)));
  return [
    ...checks,
    ...event.kind === "tool-result" ? await checkDisplay(event, checks, context) : [],
    ...event.kind === "tool-call" ? await checkPlaceholders(event.tool, canWithhold, context) : [],
    ...reportUnseenOutput(context, "pii_scan", mode),
  ];
};

function listScanTargets(context: GuardContext, canWithhold: boolean): ScanTarget[] {
  const { event } = context;
  switch (event.kind) {
    case "prompt":
    case "expansion":
      return [{ source: "user_input", value: event.text }];
    case "tool-call":
      return [{
        source: "tool_input",
        value: omitReplacedText(event.tool),
        label: formatCallLabel(event.tool),
      }];
    case "stop":
    case "subagent-stop":
    case "stop-failure":
      return [{ source: "model_output", value: event.reply }];
    default:
      return listOutputTargets(context, canWithhold);
  }
}

/**
 * Returns the input of `tool` without the text that an edit of a local file replaces. That text goes
 * nowhere, and a host may have had its placeholders restored before this event.
 */
function omitReplacedText(tool: ToolCall): unknown {
  const writes = tool.isMcp ? [] : listOperations(tool, "write");
  const isOnlyReplaced = (text: string) =>
    writes.some(({ replacedText }) => replacedText === text) &&
    writes.every((write) => write.text !== text);
  return writes.length === 0
    ? tool.input
    : mapStrings(tool.input, (text) => isOnlyReplaced(text) ? "" : text);
}

/**
 * Restores the placeholders that we issued, in every mode: the mode may have changed since. Any other
 * placeholder is only a mention, unless it is used in place of a real value.
 */
async function checkPlaceholders(
  tool: ToolCall,
  canWithhold: boolean,
  context: GuardContext,
): Promise<GuardResult[]> {
  if (tool.isConversational) return [];
  const suppressed = await checkMisspelledPlaceholders(tool, context);
  const placeholders = new Set(findPlaceholders(flattenJson(tool.input)));
  if (placeholders.size === 0 || suppressed.some(({ action }) => action !== "none")) {
    return suppressed;
  }
  const tagged = [...placeholders].filter((each) => removePlaceholderTag(each) !== each);
  const issued = context.placeholderStore.findIssued(tagged);

  const unissued = new Set([...placeholders].filter((each) => !issued.has(each)));
  if (unissued.size > 0 && canWithhold) {
    for (const check of [checkWriteBack, checkAlteredPlaceholders]) {
      const results = await check(tool, unissued, context);
      if (results.some(({ action }) => action !== "none")) return results;
      suppressed.push(...results);
    }
  }
  return [
    ...suppressed,
    ...issued.size > 0 ? await restorePlaceholders(tool, issued, context) : [],
  ];
}

/** The model never sees `display`, so findings that only it has are recorded and nothing more. */
async function checkDisplay(
  { display, output }: ToolResultEvent,
  outputChecks: CheckResult[],
  { builtinEngine, settings }: GuardContext,
): Promise<CheckResult[]> {
  if (display === undefined) return [];
  if (typeof display === "string" && typeof output === "string" && output.includes(display)) {
    return [];
  }
  const scan = await builtinEngine.scanSensitive(display);
  const reportedRules = new Set(
    outputChecks.flatMap((check) => [...check.scan.findings, ...check.suppressedFindings ?? []])
      .map(({ rule }) => rule),
  );
  const findings = scan.findings.filter(({ rule }) => !reportedRules.has(rule));
  if (findings.length === 0) return [];
  const displayScan = createScan(findings, getIncompleteReason(scan));
  return [
    createCheckResult("pii_scan", "tool_display", displayScan, settings.values["piiChecker.mode"]),
  ];
}
