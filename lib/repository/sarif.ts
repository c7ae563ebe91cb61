import { VERSION } from "../core/version.ts";
import { REPOSITORY_MESSAGES } from "../messages/repository.ts";
import type { FileLocation, RepositoryScan } from "./scan_repository.ts";

const LEVELS = { deny: "error", warn: "warning" };

/** Returns `scan` as a SARIF 2.1.0 log. Its paths are relative to the repository's root. */
export function createSarifLog({ findings, skipped }: RepositoryScan): object {
  const findingsByRule = new Map(findings.map((finding) => [finding.rule, finding]));
  const ruleIndexes = new Map([...findingsByRule.keys()].map((rule, index) => [rule, index]));
  const rules = [...findingsByRule.values()].map(({ rule, summary, advice }) => ({
    id: rule,
    shortDescription: { text: summary.en },
    help: advice && { text: advice.en },
  }));
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: ruleIndexes.get(finding.rule),
    level: LEVELS[finding.severity],
    message: { text: finding.summary.en },
    locations: [createLocation(finding, { startLine: finding.line, startColumn: finding.column })],
  }));
  const toolExecutionNotifications = skipped.map((file) => ({
    level: "note",
    message: { text: `Skipped: ${REPOSITORY_MESSAGES.en.skipReasons[file.reason]}` },
    locations: [createLocation(file)],
  }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{
      tool: { driver: { name: "agent-sec", version: VERSION, rules } },
      invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
      columnKind: "utf16CodeUnits",
      results,
    }],
  };
}

function createLocation({ path }: FileLocation, region?: object): object {
  const uri = path.split("/").map(encodeURIComponent).join("/");
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region } };
}
