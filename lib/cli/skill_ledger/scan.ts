import { getErrorMessage } from "../../core/errors.ts";
import type { LedgerWriter } from "../../ledger/records/writer.ts";
import type { Skill } from "../../ledger/resolve_skill.ts";
import { type ScanOptions, scanSkill } from "../../ledger/revision.ts";
import { SCANNER_NAMES } from "../../ledger/scan/scan.ts";
import { parseChoice } from "../framework/values.ts";
import { defineLedgerCommand, requireDirectoryOrAll } from "./define.ts";
import { type LedgerContext, requireSkillFile } from "./ledger.ts";
import { combineReports, formatHeadline, getSkillFields, type Report } from "./output.ts";
import { reportRevision } from "./revision.ts";

export const scanCommand = defineLedgerCommand({
  summary: "Scan and sign a skill's current content, which makes it managed",
  operands: ["[DIR]"],
  defaultThreshold: "never",
  options: {
    all: { description: "Scan every discovered skill" },
    force: { description: "Scan unchanged content again" },
    scanners: {
      valueName: "LIST",
      description: `The scanners to run again, of ${SCANNER_NAMES}. New content always gets both`,
      parse: (text: string, optionName: string) =>
        text.split(",").map((name) => parseChoice(name, optionName, SCANNER_NAMES)),
    },
  },
  async run(context, { options, operands }) {
    requireDirectoryOrAll(operands, options.all);
    if (options.all) {
      const { skills, skipped } = await context.discoverSkills();
      return combineReports(await scanSkills(context, skills, options), skipped, context.messages);
    }
    return context.runWithSkill("scan", operands[0], (skill) => {
      requireSkillFile(skill);
      return context.withWriter((writer) => scanAndReport(context, writer, skill, options));
    });
  },
});

/** Scans each of `skills`. An error in one is reported and does not stop the others. */
export function scanSkills(
  context: LedgerContext,
  skills: Skill[],
  options: ScanOptions = {},
): Promise<Report[]> {
  return context.withWriter(async (writer) => {
    const reports: Report[] = [];
    for (const skill of skills) {
      reports.push(
        await scanAndReport(context, writer, skill, options).catch((error) => ({
          json: { status: "error", ...getSkillFields(skill), error: getErrorMessage(error) },
          lines: [formatHeadline("error", skill), `  ${getErrorMessage(error)}`],
          isFailure: true,
        })),
      );
    }
    return reports;
  });
}

async function scanAndReport(
  context: LedgerContext,
  writer: LedgerWriter,
  skill: Skill,
  options: ScanOptions,
): Promise<Report> {
  return reportRevision(context, writer, "scan", skill, await scanSkill(writer, skill, options));
}
