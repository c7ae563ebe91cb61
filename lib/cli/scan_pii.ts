import type { Settings } from "../config/table.ts";
import { createBuiltinEngine } from "../engines/builtin.ts";
import type { SensitiveFinding } from "../scanners/sensitive/scan.ts";
import { OffsetConverter } from "../text/offsets.ts";
import { redactSpans } from "../text/placeholders.ts";
import { defineCommand } from "./framework/command.ts";
import { parseNonNegativeInteger } from "./framework/values.ts";
import { runScanJob, SCAN_OPTIONS } from "./scan/scan_command.ts";

const SOURCES = [
  "user_input",
  "tool_input",
  "tool_output",
  "model_output",
  "observability",
  "manual",
  "unknown",
] as const;

export const scanPiiCommand = defineCommand({
  summary: "Scan text for credentials and personal data",
  description: "Credentials have the severity deny, and personal data has warn.",
  options: {
    "text": {
      valueName: "TEXT",
      description: "Scan this text. Other users can see arguments: prefer --stdin",
    },
    ...SCAN_OPTIONS,
    "redact-output": { description: 'Add "redacted_text" to the reply; --batch always does' },
    "include-low-confidence": { description: "Also report low-confidence matches" },
    "max-bytes": {
      valueName: "N",
      parse: parseNonNegativeInteger,
      description: "Report on the first N bytes only",
    },
    "source": {
      valueName: "NAME",
      choices: SOURCES,
      default: "manual",
      description: "Where the text came from",
    },
  },

  async run({ options, settings }) {
    const { source, "max-bytes": maxBytes = Infinity } = options;
    const engine = createBuiltinEngine(settings, {
      includeLowConfidence: options["include-low-confidence"] ||
        settings.values["piiChecker.includeLowConfidence"],
    });
    const customRuleCount = await countCustomPatterns(settings);

    async function scanText(text: string) {
      const offsets = new OffsetConverter(text);
      const { codeUnitCount, byteCount } = offsets.measureUtf8Prefix(maxBytes);
      // The whole text is scanned, so that a value that spans the limit is still redacted.
      const scan = await engine.scanSensitiveText(text);
      const findings = scan.findings.filter(({ start }) => start < codeUnitCount);
      const isRedacted = (options["redact-output"] || options.batch) && scan.status === "complete";
      const fields = {
        summary: {
          total: findings.length,
          by_type: countByField(findings, "type"),
          by_category: countByField(findings, "category"),
          by_severity: countByField(findings, "severity"),
          source,
          bytes_scanned: byteCount,
          truncated: codeUnitCount < text.length,
          custom_rules: {
            status: customRuleCount > 0 ? "loaded" : "absent",
            rule_count: customRuleCount,
          },
        },
        findings: findings.map((finding) => ({
          type: finding.type,
          category: finding.category,
          severity: finding.severity,
          confidence: finding.confidence,
          evidence_redacted: finding.evidence,
          span: offsets.toCodePointSpan(finding),
          metadata: { rule: finding.rule },
        })),
        redacted_text: isRedacted ? redactSpans(text.slice(0, codeUnitCount), findings) : undefined,
      };
      return { scan: { ...scan, findings }, fields };
    }

    return runScanJob(
      { category: "pii_scan", source, inlineText: options.text, acceptsBlankText: true, scanText },
      options,
      settings,
    );
  },
});

async function countCustomPatterns({ declaredRules }: Settings): Promise<number> {
  if (declaredRules === undefined) return 0;
  const { loadPatternRules } = await import("../config/custom_rules/patterns.ts");
  return (await loadPatternRules(declaredRules)).rules.length;
}

function countByField(
  findings: SensitiveFinding[],
  field: "type" | "category" | "severity",
): Record<string, number> {
  const counts = new Map<string, number>();
  for (const finding of findings) counts.set(finding[field], (counts.get(finding[field]) ?? 0) + 1);
  return Object.fromEntries(counts);
}
