import { asNonBlankString, isObject, type JsonObject } from "../../core/json.ts";
import { localize } from "../../core/localized.ts";
import { createScan, type Finding, type Scan, type Severity } from "../../core/scan.ts";
import { CLI_ENGINE_MESSAGES } from "../../messages/cli_engine.ts";
import { escapeControlCharacters } from "../../text/control_characters.ts";
import { truncateText } from "../../text/truncate.ts";
import type { TypedFinding } from "../../core/scan.ts";
import type { SensitiveScan } from "../engine.ts";
import type { CliResult } from "./client.ts";
import { CLI_PROGRAM } from "./programs.ts";

// A reply's `summary` text and `evidence` quote the scanned text, and its redaction keeps most of a
// short secret. These parsers read none of those fields.

const MAX_DESCRIPTION_LENGTH = 120;

type FindingsParser<F> = (items: JsonObject[], verdict: Severity, reply: JsonObject) => F[];

/** Converts the result of `scan-code` to a scan. */
export function parseCodeReply(result: CliResult): Scan {
  return parseScanReply(result, (items, verdict) =>
    items.map((item) => {
      const rule = parseIdentifier(item.rule_id, "cli.code");
      const summary = localize((language) => {
        const description = [item[`desc_${language}`], item.desc_en, item.desc_zh]
          .map(asNonBlankString).find(Boolean) ?? rule;
        return escapeControlCharacters(truncateText(description, MAX_DESCRIPTION_LENGTH))
          .replace(/[.。]$/, "");
      });
      return { rule, severity: getSeverity(item, items, verdict), summary };
    }));
}

/** Converts the result of `scan-prompt` to a scan. */
export function parsePromptReply(result: CliResult): Scan {
  return parseScanReply(result, (items, severity, reply) => {
    const summary = localize((language) =>
      CLI_ENGINE_MESSAGES[language].promptFinding(
        parseIdentifier(reply.threat_type, "unknown"),
        parseIdentifier(reply.risk_level, "unknown"),
        typeof reply.confidence === "number" ? `${Math.round(reply.confidence * 100)}%` : "?",
      )
    );
    // A verdict of the classifier alone has no findings.
    const ruleIds = items.length > 0 ? items.map((item) => item.rule_id) : [undefined];
    return ruleIds.map((id) => ({ rule: parseIdentifier(id, "cli.prompt"), severity, summary }));
  });
}

/** Converts the result of `scan-pii` on `text` to a scan that has each finding's matched value. */
export function parseSensitiveReply(result: CliResult, text: string): SensitiveScan {
  const matches = new Map<TypedFinding, string>();
  const scan = parseScanReply(result, (items, verdict) => {
    // Spans are offsets in code points.
    const codePoints = /[\ud800-\udbff]/.test(text) ? Array.from(text) : text;
    const summary = localize((language) => CLI_ENGINE_MESSAGES[language].sensitiveFinding);
    return items.map((item) => {
      const type = parseIdentifier(item.type, "sensitive_value");
      const finding = { rule: type, type, severity: getSeverity(item, items, verdict), summary };
      const { start, end } = isObject(item.span) ? item.span : { start: 0, end: 0 };
      if (typeof start === "number" && typeof end === "number" && end <= codePoints.length) {
        const match = [...codePoints.slice(start, end)].join("");
        if (match !== "") matches.set(finding, match);
      }
      return finding;
    });
  });
  return { ...scan, getValue: (finding) => matches.get(finding) };
}

function parseScanReply<F extends Finding>(
  result: CliResult,
  parseFindings: FindingsParser<F>,
): Scan<F> {
  if ("failure" in result) return createScan([], result.failure);
  const { reply } = result;
  const { verdict, findings: items = [] } = reply;
  const incompleteReason = findIncompleteReason(reply);
  if (verdict === "pass") return createScan([], incompleteReason);
  if (verdict === "error") return createScan([], `${CLI_PROGRAM} reported an error`);
  const findings = (verdict === "warn" || verdict === "deny") && Array.isArray(items)
    ? parseFindings(items.filter(isObject), verdict, reply)
    : [];
  if (findings.length === 0) return createScan([], `${CLI_PROGRAM} gave an invalid reply`);
  return createScan(findings, incompleteReason);
}

/** Returns why the scan in `reply` is incomplete, which its verdict does not show. */
function findIncompleteReason(reply: JsonObject): string | undefined {
  const summary = isObject(reply.summary) ? reply.summary : {};
  const customRules = isObject(summary.custom_rules) ? summary.custom_rules : {};
  const conditions: [applies: boolean, reason: string][] = [
    [reply.degraded === true, "ran without one of its detection layers"],
    [reply.input_truncated === true || summary.truncated === true, "truncated the input"],
    [summary.findings_truncated === true, "truncated its findings"],
    [customRules.status === "invalid", "could not load its custom rules"],
    [Number(customRules.runtime_error_count) > 0, "had a custom rule fail or time out"],
    [customRules.budget_exhausted === true, "ran out of time for its custom rules"],
    [customRules.truncated === true, "truncated the findings of its custom rules"],
  ];
  const reason = conditions.find(([applies]) => applies)?.[1];
  return reason && `${CLI_PROGRAM} ${reason}`;
}

/** Returns `value` if it is a short identifier, and otherwise `fallback`. */
function parseIdentifier(value: unknown, fallback: string): string {
  return typeof value === "string" && /^[\w.-]{1,64}$/.test(value) ? value : fallback;
}

/** Returns `verdict`, or `warn` for a warning if another of `items` accounts for `verdict`. */
function getSeverity(item: JsonObject, items: JsonObject[], verdict: Severity): Severity {
  return item.severity === "warn" && items.some(({ severity }) => severity === verdict)
    ? "warn"
    : verdict;
}
