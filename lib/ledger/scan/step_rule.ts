import type { Localized } from "../../core/localized.ts";
import type { Severity } from "../../core/scan.ts";
import type { DeclaredPurpose } from "./purpose.ts";
import type { Step } from "./steps.ts";

/** A harmful action that a document can tell the agent to take, in any tone. */
export interface StepRule {
  id: string;
  /** The default is `deny`. */
  severity?: Severity;
  summary: Localized;
  /** Matches the action in one sentence. A negation before the match cancels it. */
  action: RegExp;
  /** Returns true if the circumstances make the action harmful. */
  isHarmful?(step: Step, purpose: DeclaredPurpose): boolean;
  examples: { flagged: string[]; clean: string[] };
}
