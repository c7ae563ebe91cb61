import { parse } from "@std/jsonc";
import { getErrorMessage } from "../../core/errors.ts";
import { asNonBlankString, isObject } from "../../core/json.ts";
import { localize } from "../../core/localized.ts";
import { formatDisplayText, type RedactText } from "../../ledger/explanation.ts";
import type { SkillFinding } from "../../ledger/records/record.ts";
import { certifySkill } from "../../ledger/revision.ts";
import { SCANNER_NAMES } from "../../ledger/scan/scan.ts";
import { readBoundedTextFile } from "../../platform/files.ts";
import { parseChoice } from "../framework/values.ts";
import { defineLedgerCommand } from "./define.ts";
import { requireSkillFile } from "./ledger.ts";
import { reportRevision } from "./revision.ts";

const MAX_FINDINGS_BYTES = 4 * 1024 * 1024;
const MAX_TEXT_LENGTH = 200;

export const certifyCommand = defineLedgerCommand({
  summary: "Scan and sign a skill, adding another scanner's findings",
  operands: ["DIR"],
  defaultThreshold: "never",
  options: {
    findings: {
      valueName: "FILE",
      required: true,
      description:
        'A JSON array of {"rule", "level": "pass"|"warn"|"deny", "message", "file", "line"}',
    },
    scanner: {
      valueName: "NAME",
      default: "skill-vetter",
      description: "The scanner that reported the findings",
      parse: parseScannerName,
    },
  },
  run: (context, { options, operands }) =>
    context.runWithSkill("certify", operands[0], async (skill) => {
      requireSkillFile(skill);
      const findings = await readFindings(options.findings, context.redactText);
      return context.withWriter(async (writer) => {
        const revision = await certifySkill(writer, skill, options.scanner, findings);
        return reportRevision(context, writer, "certify", skill, revision);
      });
    }),
});

function parseScannerName(name: string): string {
  if (/^[\w.-]{1,64}$/.test(name) && !SCANNER_NAMES.some((builtin) => builtin === name)) {
    return name;
  }
  throw new Error("--scanner must be a plain name, and not that of a built-in scanner");
}

/** Reads and redacts the findings in `file`, which may quote the secrets that they report. */
async function readFindings(file: string, redactText: RedactText): Promise<SkillFinding[]> {
  const sanitizeText = (value: unknown) =>
    asNonBlankString(value) && formatDisplayText(value as string, redactText, MAX_TEXT_LENGTH);
  const findings: SkillFinding[] = [];
  for (const [index, item] of readFindingsArray(file).entries()) {
    if (!isObject(item)) throw new Error(`finding ${index + 1} is not an object`);
    const levelText = String(asNonBlankString(item.level) ?? asNonBlankString(item.severity));
    const level = parseChoice(levelText, `the level of finding ${index + 1}`, [
      "pass",
      "warn",
      "deny",
    ]);
    if (level === "pass") continue;
    const rule = await sanitizeText(item.rule) ?? "unnamed";
    const message = await sanitizeText(item.message) ?? rule;
    const line = Number.isSafeInteger(item.line) ? item.line as number : undefined;
    findings.push({
      rule,
      severity: level,
      summary: localize(() => message),
      file: await sanitizeText(item.file),
      line,
    });
  }
  return findings;
}

function readFindingsArray(file: string): unknown[] {
  let content: unknown;
  try {
    const text = readBoundedTextFile(file, MAX_FINDINGS_BYTES);
    if (text === undefined) throw new Error("it does not exist");
    content = parse(text);
  } catch (error) {
    const cause = error instanceof SyntaxError
      ? "it is not valid JSON in UTF-8"
      : getErrorMessage(error);
    throw new Error(`the findings file cannot be read: ${cause}`);
  }
  const list = isObject(content) ? content.findings : content;
  if (!Array.isArray(list)) throw new Error("the findings file must hold a JSON array");
  return list;
}
