import { getVerdict } from "../core/scan.ts";
import { VERSION } from "../core/version.ts";
import { createBuiltinEngine } from "../engines/builtin.ts";
import { Redactor } from "../redaction/redactor.ts";
import { defineCommand } from "./framework/command.ts";
import { runScanJob, SCAN_OPTIONS } from "./scan/scan_command.ts";

const RISK_LEVELS = { pass: "low", warn: "medium", deny: "high" };

export const scanPromptCommand = defineCommand({
  summary: "Scan text for prompt injection",
  options: {
    text: { valueName: "TEXT", description: "Scan this text" },
    ...SCAN_OPTIONS,
    mode: {
      choices: ["fast", "standard", "strict"],
      description: "The sensitivity (default: the promptScanner.scanMode setting)",
    },
    source: {
      valueName: "NAME",
      choices: ["user_input", "tool_output", "manual", "unknown"],
      default: "user_input",
      description: "Where the text came from. Tool output should not instruct the agent at all",
    },
  },

  run({ options, settings }) {
    const { source, mode: scanMode = settings.values["promptScanner.scanMode"] } = options;
    const engine = createBuiltinEngine(settings, { scanMode });

    async function scanText(text: string) {
      const scan = await (source === "tool_output"
        ? engine.scanUntrusted(text)
        : engine.scanPrompt({ typedText: text }));
      const [topFinding] = scan.findings.toSorted((a, b) =>
        b.confidence - a.confidence
      );
      const isUnchecked = topFinding === undefined && scan.status === "incomplete";
      const redactor = new Redactor(engine);
      const fields = {
        schema_version: "1.0",
        ok: topFinding === undefined && !isUnchecked,
        risk_level: isUnchecked ? "unknown" : RISK_LEVELS[getVerdict(scan.findings)],
        threat_type: topFinding?.threat ?? (isUnchecked ? "not_scanned" : "benign"),
        confidence: topFinding?.confidence,
        summary: topFinding?.summary.en ??
          (isUnchecked ? "Not fully checked" : "No threats detected"),
        findings: await Promise.all(scan.findings.map(async (finding) => ({
          rule_id: finding.rule,
          severity: finding.severity,
          title: finding.summary.en,
          message: finding.summary[settings.language],
          evidence: await redactor.formatLabel(text.slice(finding.start, finding.end)),
          category: finding.threat,
        }))),
        layer_results: [{
          layer: "rule_engine",
          detected: topFinding !== undefined,
          score: topFinding?.confidence ?? 0,
        }],
        engine_version: VERSION,
      };
      return { scan, fields };
    }

    return runScanJob(
      {
        category: "prompt_scan",
        source,
        inlineText: options.text,
        acceptsBlankText: false,
        scanText,
      },
      options,
      settings,
    );
  },
});
