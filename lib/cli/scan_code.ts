import { resolveUserPath } from "../config/paths.ts";
import { VERSION } from "../core/version.ts";
import { createBuiltinEngine } from "../engines/builtin.ts";
import { defineCommand } from "./framework/command.ts";
import { runScanJob, SCAN_OPTIONS } from "./scan/scan_command.ts";

export const scanCodeCommand = defineCommand({
  summary: "Scan a command or a script",
  description: "Evaluates what the code would do. Nothing is run.",
  options: {
    code: { valueName: "CODE", description: "Scan this code" },
    ...SCAN_OPTIONS,
    language: { choices: ["bash", "python", "node"], default: "bash", description: "The language" },
    cwd: {
      valueName: "DIR",
      description: "The project directory it would run in (default: one under the home directory)",
    },
  },

  run({ options, settings }) {
    const { language, cwd } = options;
    const directory = cwd === undefined ? undefined : resolveUserPath(cwd, settings.paths);
    const paths = { ...settings.paths, project: directory ?? settings.paths.project };
    const engine = createBuiltinEngine({ ...settings, paths });

    async function scanText(code: string) {
      const scan = await engine.scanScript(
        language === "bash" ? "shell" : language,
        code,
        directory,
      );
      const ruleIds = scan.findings.map(({ rule }) => rule);
      const emptySummary = scan.status === "complete"
        ? `No issues found in ${language} code`
        : "Not fully checked";
      const fields = {
        summary: ruleIds.length > 0
          ? `Found ${ruleIds.length} in ${language} code: ${ruleIds.join(", ")}`
          : emptySummary,
        findings: scan.findings.map(({ rule, severity, summary, advice }) => ({
          rule_id: rule,
          severity,
          desc_en: summary.en,
          desc_zh: summary.zh,
          advice: advice?.[settings.language],
          // A command may contain a secret, so findings never quote it.
          evidence: [],
        })),
        language,
        engine_version: VERSION,
      };
      return { scan, fields };
    }

    return runScanJob(
      {
        category: "code_scan",
        source: "manual",
        inlineText: options.code,
        acceptsBlankText: false,
        scanText,
      },
      options,
      settings,
    );
  },
});
