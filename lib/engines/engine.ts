import type { TextSource } from "../core/check.ts";
import type { Finding, Scan, TypedFinding, ValueScan } from "../core/scan.ts";
import type { ShellFinding } from "../scanners/shell/scan.ts";

export type EngineScan<F extends Finding = Finding> = Scan<F> & {
  /** Why agent-sec-cli gave no verdict, where the built-in verdict stands alone. */
  cliFailure?: string;
  /** Why the project's own rules were not applied to all of the text. */
  projectRuleFailure?: string;
};

export type SensitiveScan = EngineScan<TypedFinding> & ValueScan;

export interface CommandRequest {
  command: string;
  directory: string;
  /** Whether an injection has reached the model in this agent session. */
  isSessionTainted: boolean;
  /** Whether secret values in the output are masked before the model sees them. */
  isOutputMasked?: boolean;
}

/** The source of verdicts: the built-in scanners, agent-sec-cli, or both. */
export interface Engine {
  scanSensitive(value: unknown, source: TextSource): Promise<SensitiveScan>;
  scanCommand(request: CommandRequest): Promise<EngineScan<ShellFinding>>;
  /** `typedText` is `text` without the files attached to it. */
  scanPrompt(prompt: { text: string; typedText: string }): Promise<EngineScan>;
  /** Scans text from a tool or a file for injections. agent-sec-cli has no such scan. */
  scanUntrusted?(text: string): Promise<EngineScan>;
}

/** Returns `scan`, marked as incomplete if it has a `projectRuleFailure`. */
export function includeProjectRuleFailure<S extends EngineScan>(scan: S): S {
  if (scan.status === "incomplete" || scan.projectRuleFailure === undefined) return scan;
  return { ...scan, status: "incomplete", reason: scan.projectRuleFailure };
}
