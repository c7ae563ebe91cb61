import type { Scan } from "../../core/scan.ts";
import { type IssuePlaceholder, redactSpans } from "../../text/placeholders.ts";
import { createPerLeafRules, mapFindingsToLeaves } from "./json_leaves.ts";
import { serializeForScan } from "./serialize_json.ts";
import { scanSensitive, type SensitiveFinding, type SensitiveOptions } from "./scan.ts";

/** The span of each finding is relative to the key, string or number that contains it. */
export type StructuredScan = Scan<SensitiveFinding> & {
  /** Returns the unredacted text of `finding`. */
  getValue(finding: SensitiveFinding): string;
  /**
   * Returns a copy with `findings` (by default all) redacted, or the value itself if there are
   * none.
   */
  redact(findings?: SensitiveFinding[], issuePlaceholder?: IssuePlaceholder): unknown;
};

/** Scans any JSON value as its decoded strings and numbers, together with their keys. */
export function scanStructured(
  value: unknown,
  options: SensitiveOptions = {},
): StructuredScan {
  const text = typeof value === "string" ? value : serializeForScan(value);
  const isPlain = text === value;
  const scan = scanSensitive(
    text,
    isPlain ? options : createPerLeafOptions(value, options),
  );
  if (isPlain || scan.findings.length === 0) {
    return {
      ...scan,
      getValue: ({ start, end }: SensitiveFinding) => text.slice(start, end),
      redact: (findings = scan.findings, issuePlaceholder) =>
        findings.length === 0 ? value : redactSpans(text, findings, issuePlaceholder),
    };
  }
  return { ...scan, ...mapFindingsToLeaves(value, scan.findings) };
}

/** Applies custom rules to each leaf separately, so that `^` and `$` anchor to the leaf. */
function createPerLeafOptions(
  value: unknown,
  options: SensitiveOptions,
): SensitiveOptions {
  if (!options.customRules?.length) return options;
  return { ...options, customRules: createPerLeafRules(value, options.customRules) };
}
