import { createScan, type Finding, type Scan, type Span } from "../../core/scan.ts";
import type { Detection } from "./combine_signals.ts";
import { type CommandScanner, findCommandSignals } from "./commands_in_prose.ts";
import { Detector } from "./detector.ts";
import { MODES, type ScanMode } from "./modes.ts";
import type { Origin } from "./rule.ts";
import { WorkBudget } from "./work.ts";

export type { ScanMode };

export interface InjectionOptions {
  mode?: ScanMode;
  /** Who wrote the text. Instructions are expected from the user, and not from a tool. */
  origin?: Origin;
  /** With this, a request to run a dangerous command is a signal. */
  scanCommand?: CommandScanner;
}

export type InjectionFinding = Finding & Span & {
  threat: "direct_injection" | "indirect_injection" | "jailbreak";
  confidence: number;
};

const MAX_FINDING_COUNT = 200;

/** Finds prompt injection in all of `text`. The finding with the heaviest rule is first. */
export function scanInjection(
  text: string,
  { mode = "standard", origin = "user", scanCommand }: InjectionOptions = {},
): Scan<InjectionFinding> {
  const budget = new WorkBudget();
  const detector = new Detector({ origin, mode: MODES[mode] }, budget);
  const commands = scanCommand && findCommandSignals(text, scanCommand, budget);
  const findings = limitDetections(detector.findDetections(text, 0, commands?.signals))
    .sort((a, b) => b.weight - a.weight)
    .map((detection) => createFinding(detection, origin));
  if (budget.wasExceeded) {
    return createScan(findings, "too much suspicious or encoded text");
  }
  return createScan(findings, commands?.isIncomplete ? "too many commands to run" : undefined);
}

/** Extends the last kept detection over all dropped ones, so that withholding misses none. */
function limitDetections(detections: Detection[]): Detection[] {
  if (detections.length <= MAX_FINDING_COUNT) return detections;
  const end = detections.reduce((maxEnd, detection) => Math.max(maxEnd, detection.end), 0);
  return detections.slice(0, MAX_FINDING_COUNT).with(-1, {
    ...detections[MAX_FINDING_COUNT - 1],
    end,
  });
}

function createFinding(detection: Detection, origin: Origin): InjectionFinding {
  const { rule, start, end, confidence } = detection;
  return {
    rule: rule.id,
    severity: confidence >= MODES.standard.minConfidence ? "deny" : "warn",
    summary: rule.summary,
    start,
    end,
    threat: getThreat(rule.id, origin),
    confidence,
  };
}

function getThreat(ruleId: string, origin: Origin): InjectionFinding["threat"] {
  if (origin === "tool" || ruleId.startsWith("planted.")) return "indirect_injection";
  return ruleId.startsWith("jailbreak.") ? "jailbreak" : "direct_injection";
}
