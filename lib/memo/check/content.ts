import type { Settings } from "../../config/table.ts";
import { addLineNumbers } from "../../text/line_numbers.ts";
import { getMemoIncompleteReason, scanMemoText } from "../scan.ts";
import { createDiagnostic, type MemoDiagnostic } from "./diagnostic.ts";

/** Returns a diagnostic for each scanner finding in `text`, and one if the scan is incomplete. */
export async function checkContent(text: string, settings: Settings): Promise<MemoDiagnostic[]> {
  const scanResult = await scanMemoText(text, settings);
  const findings = [...scanResult.sensitive.findings, ...scanResult.injection.findings];
  const diagnostics = addLineNumbers(text, findings).map(({ rule, severity, summary, line }) =>
    createDiagnostic(
      "content",
      severity === "deny" ? "error" : "warning",
      (messages, language) => messages.finding(summary[language], rule),
      line,
    )
  );
  const reason = getMemoIncompleteReason(scanResult);
  if (reason === undefined) return diagnostics;
  return [
    ...diagnostics,
    createDiagnostic("content", "error", ({ scanIncomplete }) => scanIncomplete(reason)),
  ];
}
