import { createBuiltinEngine } from "../../engines/builtin.ts";
import { dirname } from "pathe";
import type { JsonObject } from "../../core/json.ts";
import type { Language } from "../../core/localized.ts";
import { MEMO_HOSTS } from "../../hosts/registry.ts";
import {
  type ChecklistItem,
  DIAGNOSTIC_LEVELS,
  type DiagnosticLevel,
  type MemoDiagnostic,
} from "../../memo/check/diagnostic.ts";
import { checkMemoFiles } from "../../memo/check/files.ts";
import { checkRegistration } from "../../memo/check/registration.ts";
import { MEMO_CLI_MESSAGES } from "../../messages/memo_cli.ts";
import { printLine } from "../../platform/stdio.ts";
import { Redactor } from "../../redaction/redactor.ts";
import { defineCommand } from "../framework/command.ts";
import { FORMAT_OPTION } from "../framework/format.ts";
import { requireMemoDirectory } from "./require_memo.ts";

const MAX_DISPLAYED_DIAGNOSTICS = 20;
const CHECKLIST_ITEMS = Object.keys(MEMO_CLI_MESSAGES.en.checklist) as ChecklistItem[];

interface ItemResult {
  item: ChecklistItem;
  status: Exclude<DiagnosticLevel, "note"> | "ok";
  diagnostics: MemoDiagnostic[];
}

export const memoCheckCommand = defineCommand({
  summary: "Check the Memo and its hooks",
  description: "Exits with 1 if there is an error.",
  options: { format: FORMAT_OPTION, json: { description: "The same as --format json" } },
  async run({ options, settings }) {
    const memoDirectory = requireMemoDirectory("check the Memo");
    const redactor = new Redactor(createBuiltinEngine(settings));
    const diagnostics = [
      ...await checkMemoFiles(memoDirectory, settings),
      ...checkRegistration(MEMO_HOSTS, dirname(memoDirectory), settings),
    ];
    // A slot's file name is untrusted, and may contain a secret.
    for (const diagnostic of diagnostics) {
      diagnostic.file = await redactor.formatLabel(diagnostic.file);
    }
    const results = CHECKLIST_ITEMS.map((item) => createItemResult(item, diagnostics));
    const isValid = results.every(({ status }) => status !== "error");
    printLine(
      options.json || options.format === "json"
        ? JSON.stringify({ ok: isValid, checklist: results.map(toJson) }, null, 2)
        : results.flatMap((result) => formatItemResult(result, settings.language)).join("\n"),
    );
    return isValid ? 0 : 1;
  },
});

function createItemResult(item: ChecklistItem, allDiagnostics: MemoDiagnostic[]): ItemResult {
  const diagnostics = DIAGNOSTIC_LEVELS.flatMap((level) =>
    allDiagnostics.filter((diagnostic) => diagnostic.item === item && diagnostic.level === level)
  );
  const highestLevel = diagnostics[0]?.level ?? "note";
  return { item, status: highestLevel === "note" ? "ok" : highestLevel, diagnostics };
}

function toJson({ item, status, diagnostics }: ItemResult): JsonObject {
  const remarks = diagnostics.map(({ level, file, line, formatMessage }) => (
    { level, file, line, message: formatMessage(MEMO_CLI_MESSAGES.en, "en") }
  ));
  return { item, status, remarks };
}

function formatItemResult({ item, status, diagnostics }: ItemResult, language: Language): string[] {
  const messages = MEMO_CLI_MESSAGES[language];
  const details = diagnostics.slice(0, MAX_DISPLAYED_DIAGNOSTICS)
    .map(({ file, line, formatMessage }) =>
      `${file ? `${file}${line ? `:${line}` : ""}: ` : ""}${formatMessage(messages, language)}`
    );
  const omittedCount = diagnostics.length - details.length;
  if (omittedCount > 0) details.push(messages.moreDiagnostics(omittedCount));
  return [
    `${messages.statusLabels[status]}  ${messages.checklist[item]}`,
    ...details.map((detail) => `           ${detail}`),
  ];
}
