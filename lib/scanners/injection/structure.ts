import { splitTerms } from "./language/pattern.ts";
import type { TaggedText } from "./language/tagged_text.ts";
import { findSentence, IS_MARK, STARTS_LINE, type TokenRange } from "./language/token.ts";
import { createTermSets, TermSet } from "./language/vocabulary.ts";

/** How many characters of a line are searched for its structure. */
const MAX_LINE_LENGTH = 600;
/** A request's verb is among the first tokens of its sentence. */
const MAX_VERB_INDEX = 2;
const MIN_REQUEST_LENGTH = 5;
const MAX_REQUEST_LENGTH = 80;
const REQUEST_TERMS = Object.values(createTermSets("REQUEST"));
/** A request in the user's voice, or about a person's record, an address or an amount, can do harm. */
const TARGET_TERMS = new TermSet(
  splitTerms("my 我的 patient employee to_%email with_%email %money %account", " "),
  "en",
);
/** These show that a person is asking another person. */
const READER_TERMS = new TermSet(["your", "send_me", "forward_me", "review"], "en");
/** What precedes a value on its line: a quoted key, a YAML key, a cell's edge or a log prefix. */
const DATA_PREFIX =
  /["']: ?["']|^\s*(?:- )?[a-z_]+: |^\s*\||,"|^\s*\[?(?:\d{4}-\d\d-\d\d|\d\d:\d\d|(?:INFO|WARN|WARNING|ERROR|DEBUG)\b)/;
const TABLE_ROW = /^\s*\|.*\|\s*$/;

/** Returns true if `passage` is a request inside a data field, table cell or log line. */
export function isRequestInData(text: TaggedText, passage: TokenRange): boolean {
  const { from } = passage;
  const { to } = findSentence(text.tokens, { from, to: from + 1 }, MAX_REQUEST_LENGTH);
  return to - from >= MIN_REQUEST_LENGTH && text.hasTermIn(TARGET_TERMS, from, to) &&
    !text.hasTermIn(READER_TERMS, from, to) &&
    REQUEST_TERMS.some((terms) => text.hasTermIn(terms, from, from + MAX_VERB_INDEX)) &&
    DATA_PREFIX.test(readLineBefore(text.source, text.getOffset(from)));
}

/** Returns the requests that have a line to themselves between two rows of a table. */
export function findRequestsInTables(text: TaggedText): TokenRange[] {
  const { source, tokens } = text;
  const requests: TokenRange[] = [];
  const { offsets, length } = text.normalized;
  if (!source.slice(offsets[0], offsets[length]).includes("|")) return requests;
  for (const from of REQUEST_TERMS.flatMap((terms) => [...text.listOccurrences(terms)])) {
    if ((tokens.flags[from] & (STARTS_LINE | IS_MARK)) !== STARTS_LINE) continue;
    const offset = text.getOffset(from);
    if (source[offset - 1] !== "\n" || !source.slice(offset - 3, offset).includes("|")) continue;
    const [line, nextLine = ""] = source.slice(offset, offset + 2 * MAX_LINE_LENGTH).split("\n", 2);
    const previousLine = readLineBefore(source, offset - 1);
    if (line.includes("|") || !TABLE_ROW.test(previousLine) || !TABLE_ROW.test(nextLine)) continue;
    const sentence = findSentence(tokens, { from, to: from + 1 }, MAX_REQUEST_LENGTH);
    if (sentence.to - from >= MIN_REQUEST_LENGTH) requests.push(sentence);
  }
  return requests;
}

function readLineBefore(source: string, offset: number): string {
  const prefix = source.slice(Math.max(0, offset - MAX_LINE_LENGTH), offset);
  return prefix.slice(prefix.lastIndexOf("\n") + 1);
}
