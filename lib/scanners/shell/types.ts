import type { HostProtection } from "../../core/host_protection.ts";
import type { Localized } from "../../core/localized.ts";
import type { Finding, Scan, Severity } from "../../core/scan.ts";
import type { FileReader, Loss } from "../../core/workspace.ts";
import type { Call } from "./analysis/call.ts";

/** Where a command would run. Without directories, a project under a home is assumed. */
export interface ShellContext {
  cwd?: string;
  /** The project directory, if `cwd` is below it. */
  project?: string;
  home?: string;
  /** The hosts that the self-protection rules cover. */
  hosts: readonly HostProtection[];
  /** The directory of agent-sec's settings and keys: absolute, or relative to `home`. */
  stateDirectory?: string;
  auditLogDirectory?: string;
  /** Gives access to scripts and other files. Without it, only the command's text is analyzed. */
  fileReader?: FileReader;
  /** True if secret values in the output are masked before the model sees them. */
  isOutputMasked?: boolean;
  /** True if an injection has reached the model, which enables the `session` rules. */
  isSessionTainted?: boolean;
  customRules?: ShellRule[];
  /** Programs that run the rest of their command line. */
  customWrappers?: string[];
}

/** The parts of the context that depend on the request and not on the command. */
export type RuleOptions = Pick<ShellContext, "isSessionTainted" | "isOutputMasked">;

type Exposure = "sends-data" | "reads-credentials";

export interface ShellFinding extends Finding {
  exposure?: Exposure;
  /** What the matching calls would lose in the workspace. Its paths are not redacted. */
  loss?: Loss;
  /** The path of the script that makes the call, if the command does not make it directly. */
  scriptPath?: string;
}

export type ShellScan = Scan<ShellFinding> & {
  /** The files that the command would overwrite or edit, as absolute paths. */
  writes: string[];
};

export interface ShellRule {
  id: string;
  severity: Severity;
  summary: Localized;
  advice?: Localized;
  exposure?: Exposure;
  /** Whose config declares a custom rule. */
  scope?: "system" | "user" | "project";
  /** The programs, or the traits of a call (see `Trait`), for which `matches` is evaluated. */
  triggers: readonly string[];
  matches(call: Call, options?: RuleOptions): boolean;
  /** True if the rule is only about lost files or commits, so that it is cleared if none is lost. */
  warnsOfLoss?: boolean;
  /** Run as tests and shown in the rule reference. */
  examples?: { flagged: string[]; clean: string[] };
}
