import { localize, type Localized } from "../core/localized.ts";
import type { Span } from "../core/scan.ts";
import { MEMO_MESSAGES } from "../messages/memo.ts";
import { redactSpans } from "../text/placeholders.ts";
import { getMemoIncompleteReason, type MemoScanResult } from "./scan.ts";

/** The end of a paragraph or list item. */
const ENTRY_END = /\n(?=[ \t]*\n|[-*+] |[\d#|[])|\n?$/g;

/** Redacts the secrets and injections in `text`. Returns "" if the scan was incomplete. */
export function redactMemoText(text: string, scanResult: MemoScanResult): string {
  if (getMemoIncompleteReason(scanResult)) return "";
  const injectionSpans = expandToEntries(text, scanResult.injection.findings)
    .map((span) => ({ ...span, type: "injected instruction" }));
  return redactSpans(text, [...injectionSpans, ...scanResult.sensitive.findings]);
}

/** Extends `spans` to whole entries, because the instruction usually follows the matched phrase. */
function expandToEntries(text: string, spans: Span[]): Span[] {
  const entries: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (end <= (entries.at(-1)?.end ?? 0)) continue;
    // A span may include an adjacent line break, which belongs to another entry.
    const first = text[start] === "\n" ? start + 1 : start;
    ENTRY_END.lastIndex = Math.max(first, end - 1);
    entries.push({
      start: text.lastIndexOf("\n", first - 1) + 1,
      end: ENTRY_END.exec(text)!.index,
    });
  }
  return entries;
}

/** Describes what {@link redactMemoText} does for `scanResults`, as a clause without a subject. */
export function describeRedaction(scanResults: MemoScanResult[]): Localized {
  const reason = scanResults.map(getMemoIncompleteReason).find((text) => text !== undefined);
  const valueCount = scanResults.flatMap(({ sensitive }) => sensitive.findings).length;
  const hasInjection = scanResults.some(({ injection }) => injection.findings.length > 0);
  return localize((language) => {
    const messages = MEMO_MESSAGES[language];
    if (reason !== undefined) return messages.withheldUnscanned(reason);
    return messages.redactionClause([
      ...valueCount > 0 ? [messages.redactedValues(valueCount)] : [],
      ...hasInjection ? [messages.withheldInjection] : [],
    ]);
  });
}
