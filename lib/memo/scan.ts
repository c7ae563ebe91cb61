import type { Settings } from "../config/table.ts";
import { getIncompleteReason, type Scan } from "../core/scan.ts";
import { createBuiltinEngine } from "../engines/builtin.ts";
import type { InjectionFinding } from "../scanners/injection/scan.ts";
import type { SensitiveFinding } from "../scanners/sensitive/types.ts";

/** The scans of one Memo text. The spans of both are offsets into that text. */
export interface MemoScanResult {
  sensitive: Scan<SensitiveFinding>;
  injection: Scan<InjectionFinding>;
}

export async function scanMemoText(text: string, settings: Settings): Promise<MemoScanResult> {
  const engine = createBuiltinEngine(settings);
  return {
    sensitive: await engine.scanSensitive(text),
    injection: await engine.scanUntrusted(text),
  };
}

/** Returns the reason why either scan is incomplete, or undefined. */
export function getMemoIncompleteReason(
  { sensitive, injection }: MemoScanResult,
): string | undefined {
  return getIncompleteReason(sensitive) ?? getIncompleteReason(injection);
}

export function isClean(scanResult: MemoScanResult): boolean {
  const { sensitive, injection } = scanResult;
  return sensitive.findings.length + injection.findings.length === 0 &&
    !getMemoIncompleteReason(scanResult);
}
