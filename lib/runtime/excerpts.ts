import type { CheckResult } from "../core/check.ts";
import { listOperations } from "../core/operation.ts";
import type { Finding, Span } from "../core/scan.ts";
import type { GuardContext } from "../guards/guard.ts";
import { omitSecretSources } from "../guards/secret_sources.ts";
import { flattenJson } from "../text/flatten_json.ts";
import { formatPlaceholder } from "../text/placeholders.ts";

/** The characters kept on each side of a match. */
const CONTEXT_LENGTH = 80;
const MAX_MATCH_LENGTH = 240;
/** Scanned on each side of an excerpt, so that a value at its edge is seen whole. */
const SCAN_MARGIN = 256;
const MAX_EXCERPT_COUNT = 5;
/** A match is searched for by ever shorter prefixes, since redaction may have changed its rest. */
const PREFIX_LENGTHS = [MAX_MATCH_LENGTH, 80, 32, 12];
/** White space, quotes, or a character of a script that has no spaces between words. */
const SEPARATOR = /[\s"'\u2e80-\u9fff\uff00-\uffef]/;

/** Returns the redacted text around the first match of each rule of `check`, by rule id. */
export async function createExcerpts(
  check: CheckResult,
  context: GuardContext,
): Promise<Map<string, string>> {
  const excerpts = new Map<string, string>();
  const value = getCheckedValue(check, context);
  // Nothing is stored of a secret source's text, which omitSecretSources() replaces.
  if (value === undefined || await omitSecretSources(context) !== context.event) return excerpts;
  const { redactor } = context;
  const redactedValue = await redactor.redactValue(value);
  if (redactedValue === undefined) return excerpts;
  // Excerpts are cut from the redacted text: a cut in the raw text could hide a value from its rule.
  const text = redactor.redactKnownValues(flattenJson(redactedValue));
  const findings = Map.groupBy(check.scan.findings, ({ rule }) => rule);
  const listSearchTexts = await createMatchLocator(check, value, context);
  for (const [rule, [finding]] of [...findings].slice(0, MAX_EXCERPT_COUNT)) {
    const span = findFirstSpan(text, listSearchTexts(finding));
    const excerpt = span && await redactSpanWithContext(text, span, context);
    if (excerpt) excerpts.set(rule, excerpt);
  }
  return excerpts;
}

function getCheckedValue(
  { category, source, toolCall }: CheckResult,
  { event, recheck }: GuardContext,
): unknown {
  if (toolCall !== undefined) return undefined;
  switch (event.kind) {
    case "prompt":
      return source === "attached_file" ? event.attachedText : event.typedText;
    case "expansion":
      return event.text;
    case "tool-call":
      return category === "code_scan"
        ? listOperations(event.tool, "execute")[0]?.command
        : event.tool.input;
    case "tool-result":
      if (source !== "tool_output") return undefined;
      return recheck === "appended" ? event.appendedText : event.output;
    case "stop":
    case "subagent-stop":
      return event.reply;
    default:
      return undefined;
  }
}

/** Returns a function that lists the texts that locate a finding, the most specific first. */
async function createMatchLocator(
  { category }: CheckResult,
  value: unknown,
  { builtinEngine, projectDirectory }: GuardContext,
): Promise<(finding: Finding & Partial<Span> & { type?: string }) => string[]> {
  if (category === "pii_scan") {
    // Without the closing bracket, because a placeholder may carry a suffix.
    return ({ type }) => type === undefined ? [] : [formatPlaceholder(type).slice(0, -1)];
  }
  if (category === "code_scan") {
    const { matchedCalls } = await (await builtinEngine.getShellEngine())
      .evaluateOperation({ kind: "execute", command: String(value), directory: projectDirectory });
    return ({ rule }) => {
      const argv = [...matchedCalls].find(([{ id }]) => id === rule)?.[1][0].argv ?? [];
      // Quotes and variables make the source differ from the arguments.
      return argv.slice(0, 8).map((_, index) => argv.slice(0, index + 1).join(" ")).reverse();
    };
  }
  const rawText = flattenJson(value);
  return ({ start, end }) => {
    const match = start === undefined ? "" : rawText.slice(start, end);
    return PREFIX_LENGTHS.map((length) => match.slice(0, length));
  };
}

function findFirstSpan(text: string, searchTexts: string[]): Span | undefined {
  for (const searchText of searchTexts) {
    const start = searchText === "" ? -1 : text.indexOf(searchText);
    if (start >= 0) return { start, end: start + Math.min(searchText.length, MAX_MATCH_LENGTH) };
  }
  return undefined;
}

/** Returns `span` of `text` with its context, on one line and redacted at maximum recall. */
async function redactSpanWithContext(
  text: string,
  span: Span,
  { redactor }: GuardContext,
): Promise<string | undefined> {
  let start = Math.max(span.start - CONTEXT_LENGTH, 0);
  let end = Math.min(span.end + CONTEXT_LENGTH, text.length);
  // An excerpt never starts or ends inside a word, where a part of a secret would look harmless.
  while (start > 0 && start < span.start && !SEPARATOR.test(text[start - 1])) start++;
  while (end < text.length && end > span.end && !SEPARATOR.test(text[end])) end--;
  const excerpt = text.slice(start, end);
  const [redacted, redactedWindow] = await Promise.all(
    [excerpt, text.slice(Math.max(start - SCAN_MARGIN, 0), end + SCAN_MARGIN)]
      .map((each) => redactor.redactStoredLabel(each)),
  );
  // A value may be recognizable only by a name that lies outside the excerpt.
  if (redacted === undefined || !redactedWindow?.includes(redacted)) return undefined;
  const line = redacted.replace(/\s+/g, " ").trim().toWellFormed();
  return `${start > 0 ? "…" : ""}${line}${end < text.length ? "…" : ""}`;
}
