import type { Action } from "./action.ts";
import type { GuardResponse } from "./response.ts";
import type { Finding, Scan } from "./scan.ts";

export type CheckCategory = "pii_scan" | "prompt_scan" | "code_scan" | "skill_ledger";

/** Where the checked text came from. `tool_display` is shown to the user but not to the model. */
export type TextSource =
  | "user_input"
  | "attached_file"
  | "instruction_file"
  | "tool_input"
  | "tool_output"
  | "tool_display"
  | "model_output"
  | "observability"
  | "manual"
  | "unknown";

/** One guard's part of the response. All of its text is redacted. */
export interface GuardResult extends GuardResponse {
  /** A short form of `userMessage` for the summary at the end of the turn. */
  notice?: string;
}

/** The result of scanning one part of an event. It becomes a security event in the audit log. */
export interface CheckResult extends GuardResult {
  /** `hook_input` stands for an event that could not be decoded, so that no guard saw it. */
  category: CheckCategory | "hook_input";
  source: TextSource;
  /** The guard's mode at the time. */
  mode?: string;
  scan: Scan;
  /** Findings that an exception covers: recorded, and otherwise without effect. */
  suppressedFindings?: (Finding & { exception: string })[];
  /** What the `protect` profile would do. */
  protectAction: Action;
  /** A short label for what was checked: the command, the skill or the file. */
  subject?: string;
  /** Set when the check is about another tool call than the event's. */
  toolCall?: { id?: string; name?: string };
  /** Further fields for the record, such as a skill's status or a failure of agent-sec-cli. */
  metadata?: Record<string, string>;
}

export function isCheckResult(result: GuardResult): result is CheckResult {
  return "scan" in result;
}

/** Returns a result with the action `none`. `cliFailure` says why agent-sec-cli gave no verdict. */
export function createCheckResult(
  category: CheckResult["category"],
  source: TextSource,
  scan: Scan & { cliFailure?: string },
  mode?: string,
): CheckResult {
  const metadata = scan.cliFailure === undefined ? undefined : { cli_failure: scan.cliFailure };
  return { category, source, mode, scan, action: "none", protectAction: "none", metadata };
}
