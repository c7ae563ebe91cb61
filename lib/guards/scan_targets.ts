import {
  type CheckCategory,
  type CheckResult,
  createCheckResult,
  type TextSource,
} from "../core/check.ts";
import type { ToolCall } from "../core/operation.ts";
import { createScan } from "../core/scan.ts";
import type { GuardContext } from "./guard.ts";

/** One part of an event that a guard scans. */
export interface ScanTarget {
  source: TextSource;
  value: unknown;
  /** Names the part, such as `read_file notes.md`. Not yet redacted. */
  label?: string;
}

/** Returns the part of a tool result that still needs a check. `canWithhold` depends on the mode. */
export function listOutputTargets(
  { event, recheck }: GuardContext,
  canWithhold: boolean,
): ScanTarget[] {
  if (event.kind !== "tool-result" || (recheck === "withhold" && !canWithhold)) return [];
  const value = recheck === "appended" ? event.appendedText : event.output;
  return [{ source: "tool_output", value, label: formatCallLabel(event.tool) }];
}

export function formatCallLabel({ name, target }: ToolCall): string {
  return `${name} ${target ?? ""}`.trim();
}

export function hasContent({ value }: ScanTarget): boolean {
  return typeof value === "string" ? /\S/.test(value) : value !== undefined && value !== null;
}

/** Reports the output of a background command, which reaches the model without an event. */
export function reportUnseenOutput(
  { event, host }: GuardContext,
  category: CheckCategory,
  mode: string,
): CheckResult[] {
  if (mode === "observe" || event.kind !== "tool-call" || !event.tool.hasUnseenOutput) return [];
  const scan = createScan([], `${host.displayName} shows no hook what ${event.tool.name} prints`);
  return [createCheckResult(category, "tool_output", scan, mode)];
}
