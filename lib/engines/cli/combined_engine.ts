import { createScan, type Finding, getIncompleteReason, type Scan } from "../../core/scan.ts";
import type { Engine, EngineScan } from "../engine.ts";

/**
 * Returns an engine that runs `builtin` and `cli` concurrently and keeps the findings of both. A
 * failure of `cli` sets `cliFailure`, and does not make the scan incomplete.
 */
export function combineEngines(builtin: Engine, cli: Engine): Engine {
  return {
    scanUntrusted: builtin.scanUntrusted?.bind(builtin),
    scanPrompt: async (request) =>
      mergeScans(...await Promise.all([builtin.scanPrompt(request), cli.scanPrompt(request)])),
    scanCommand: async (request) =>
      mergeScans(...await Promise.all([builtin.scanCommand(request), cli.scanCommand(request)])),

    async scanSensitive(value, source) {
      const [cliScan, builtinScan] = await Promise.all([
        cli.scanSensitive(value, source),
        builtin.scanSensitive(value, source),
      ]);
      // A value that both engines report is one finding, so that one exception suppresses it.
      const builtinSeverities = new Map(
        builtinScan.findings.map((finding) => [builtinScan.getValue(finding), finding.severity]),
      );
      const additionalFindings = cliScan.findings.filter((finding) => {
        const severity = builtinSeverities.get(cliScan.getValue(finding));
        return severity !== "deny" && severity !== finding.severity;
      });
      const builtinFindings = new Set(builtinScan.findings);
      return {
        ...mergeScans(builtinScan, { ...cliScan, findings: additionalFindings }),
        getValue: (finding) =>
          (builtinFindings.has(finding) ? builtinScan : cliScan).getValue(finding),
      };
    },
  };
}

function mergeScans<F extends Finding>(
  builtinScan: EngineScan<F>,
  cliScan: Scan<F>,
): EngineScan<F> {
  return {
    ...createScan([...builtinScan.findings, ...cliScan.findings], getIncompleteReason(builtinScan)),
    cliFailure: getIncompleteReason(cliScan),
    projectRuleFailure: builtinScan.projectRuleFailure,
  };
}
