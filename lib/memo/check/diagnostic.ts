import type { Language } from "../../core/localized.ts";
import type { MemoCliMessages } from "../../messages/memo_cli.ts";

export type ChecklistItem = keyof MemoCliMessages["checklist"];

/** In descending severity. `manual` marks what only the user can verify. */
export const DIAGNOSTIC_LEVELS = ["error", "warning", "manual", "note"] as const;
export type DiagnosticLevel = (typeof DIAGNOSTIC_LEVELS)[number];

export type FormatMessage = (messages: MemoCliMessages, language: Language) => string;

export interface MemoDiagnostic {
  item: ChecklistItem;
  level: DiagnosticLevel;
  /** The message never quotes the file. */
  formatMessage: FormatMessage;
  file?: string;
  line?: number;
}

export function createDiagnostic(
  item: ChecklistItem,
  level: DiagnosticLevel,
  formatMessage: FormatMessage,
  line?: number,
): MemoDiagnostic {
  return { item, level, formatMessage, line };
}
