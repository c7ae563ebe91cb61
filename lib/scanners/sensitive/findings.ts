import type { Severity, Span } from "../../core/scan.ts";
import { findPlaceholderSpans } from "../../text/placeholders.ts";
import type { CustomRule, Match, Rule, SensitiveFinding, SensitiveOptions } from "./types.ts";
import { isFixtureValue } from "./values/samples.ts";

const LOW_CONFIDENCE = 0.35;

/**
 * Adds the matches of `customRules` to `matches`, and merges each overlapping group into one
 * finding.
 */
export function createFindings(
  text: string,
  matches: Match[],
  { includeLowConfidence, omitPersonalData, maximumRecall, customRules = [], findContextMatches }:
    SensitiveOptions,
): SensitiveFinding[] {
  const builtinMatches = matches.filter((match) =>
    (includeLowConfidence || maximumRecall || !match.isLowConfidence) &&
    !(omitPersonalData && match.rule.category === "personal_data")
  );
  for (const match of findContextMatches?.(text) ?? []) builtinMatches.push(match);
  if (customRules.length === 0) return mergeMatches(text, builtinMatches);
  const credentials = builtinMatches.filter((match) => match.rule.category === "credential");
  const trustedRules = customRules.filter(({ scope }) => scope !== "project");
  const trustedMatches = matchCustomRules(text, trustedRules, credentials);
  const findings = mergeMatches(text, builtinMatches.concat(trustedMatches));
  const projectRules = customRules.filter(({ scope }) => scope === "project");
  const projectFindings = mergeMatches(text, matchCustomRules(text, projectRules, findings))
    .map((finding) => ({ ...finding, isProjectRule: true as const }));
  return findings.concat(projectFindings).sort(compareByStart);
}

/** Returns one finding for each overlapping group of `matches`, which it sorts in place. */
function mergeMatches(text: string, matches: Match[]): SensitiveFinding[] {
  const sortedMatches = matches.sort(compareByStart);
  const findings: SensitiveFinding[] = [];
  for (let index = 0; index < sortedMatches.length;) {
    let bestMatch = sortedMatches[index];
    const span = { start: bestMatch.start, end: bestMatch.end };
    for (index++; index < sortedMatches.length && sortedMatches[index].start < span.end; index++) {
      span.end = Math.max(span.end, sortedMatches[index].end);
      if (getPriority(sortedMatches[index]) > getPriority(bestMatch)) {
        bestMatch = sortedMatches[index];
      }
    }
    findings.push(createFinding(text, bestMatch, span));
  }
  return findings;
}

export function getSeverity(rule: Rule): Severity {
  return rule.severity ?? (rule.category === "credential" ? "deny" : "warn");
}

function getConfidence(match: Match): number {
  return match.isLowConfidence ? LOW_CONFIDENCE : match.rule.confidence;
}

/**
 * Returns the priority of `match` in an overlapping group: credentials first, then `deny`, then
 * confidence.
 */
function getPriority(match: Match): number {
  const { rule } = match;
  const tier = rule.category === "credential" ? 4 : getSeverity(rule) === "deny" ? 2 : 0;
  return tier + getConfidence(match);
}

function createFinding(text: string, match: Match, { start, end }: Span): SensitiveFinding {
  const { rule } = match;
  const isNameOnly = rule.category === "credential" && !rule.matchesFormat;
  const isLongNumber = rule.category === "personal_data" && end - start > 10 &&
    /^\d\d$/.test(text.slice(end - 2, end));
  return {
    rule: rule.id,
    severity: getSeverity(rule),
    summary: rule.summary,
    type: rule.type,
    category: rule.category,
    confidence: getConfidence(match),
    evidence: `${match.prefix ?? ""}***${isLongNumber ? text.slice(end - 2, end) : ""}`,
    isNameOnly,
    isTestValue: isNameOnly &&
      (match.isLowConfidence === true || isFixtureValue(text.slice(start, end))),
    start,
    end,
  };
}

/** Returns the matches of `customRules` outside placeholders and `protectedSpans`. */
function matchCustomRules(
  text: string,
  customRules: CustomRule[],
  protectedSpans: Span[],
): Match[] {
  if (customRules.length === 0) return [];
  const reservedSpans = protectedSpans.concat(findPlaceholderSpans(text)).sort(compareByStart);
  return customRules.flatMap(({ id, severity, find }) => {
    const summary = { en: `Matches your rule ${id}`, zh: `匹配自定义规则 ${id}` };
    const rule: Rule = { id, type: id, category: "custom", severity, confidence: 1, summary };
    const spans = find(text).map(({ start, end }) => ({
      start: start - Number(splitsSurrogatePair(text, start)),
      end: end + Number(splitsSurrogatePair(text, end)),
    }));
    return subtractSpans(spans.sort(compareByStart), reservedSpans).map((span) => ({
      rule,
      ...span,
    }));
  });
}

function compareByStart(a: Span, b: Span): number {
  return a.start - b.start;
}

function splitsSurrogatePair(text: string, offset: number): boolean {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff;
}

/** Returns the parts of `spans` outside `excludedSpans`. Both arrays must be sorted. */
function subtractSpans(spans: Span[], excludedSpans: Span[]): Span[] {
  const parts: Span[] = [];
  let excludedIndex = 0;
  let offset = 0;
  for (const { start, end } of spans) {
    offset = Math.max(offset, start);
    for (; excludedSpans[excludedIndex]?.start < end; excludedIndex++) {
      if (offset < excludedSpans[excludedIndex].start) {
        parts.push({ start: offset, end: excludedSpans[excludedIndex].start });
      }
      offset = Math.max(offset, excludedSpans[excludedIndex].end);
    }
    if (offset < end) parts.push({ start: offset, end });
    offset = Math.max(offset, end);
  }
  return parts;
}
