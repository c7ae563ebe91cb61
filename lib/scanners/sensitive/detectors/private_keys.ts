import type { Span } from "../../../core/scan.ts";
import { getLinePrefix, getMatchEnd, matchAt } from "../text_offsets.ts";
import type { Detector, Rule } from "../types.ts";
import { isRandomText } from "../values/randomness.ts";

export const PRIVATE_KEY: Rule = {
  id: "private-key.block",
  type: "private_key",
  category: "credential",
  confidence: 1,
  matchesFormat: true,
  summary: { en: "Private key", zh: "私钥" },
  examples: {
    flagged: [
      "-----BEGIN RSA PRIVATE KEY-----\n<base64:64>\n<base64:22>==\n-----END RSA PRIVATE KEY-----",
      "«-----BEGIN OPENSSH PRIVATE KEY-----\n<base64:70>\n<base64:31>»\n[output cut]",
      '{"pem":"«-----BEGIN PRIVATE KEY-----\\n<base64:64>\\n-----END PRIVATE KEY-----»\\n"}',
      "+«-----BEGIN EC PRIVATE KEY-----\n+<base64:64>\n+<alnum:7>=\n+-----END EC PRIVATE KEY-----»",
      "id:1:«-----BEGIN PRIVATE KEY-----\nid:2:<base64:64>\nid:3:-----END PRIVATE KEY-----»",
      "«-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,<hex:32>\n\n<base64:64>»",
      "$ tail -3 id\n«<base64:64>\n<base64:22>==\n-----END RSA PRIVATE KEY-----»",
      "«-----BEGIN PRIVATE KEY-----\nQUJD\n-----END PRIVATE KEY-----»",
      "«Private-Lines: 1\n<base64:48>»\nComment: laptop",
    ],
    clean: [
      'if (pem.startsWith("-----BEGIN PRIVATE KEY-----")) return parsePrivateKeyFromString(pem);',
      "-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----",
      "-----BEGIN PRIVATE KEY-----\nYourKeyHere\n-----END PRIVATE KEY-----",
      "-----BEGIN PUBLIC KEY-----\n<alnum:64>\n-----END PUBLIC KEY-----",
    ],
  },
};

const LABEL_START = /-* ?(BEGIN|END) (?:[A-Z\d]+ ){0,3}$/;
/** The rest of the PEM or PuTTY label, from the end of the trigger. */
const LABEL_END = /(?<=s)(?:: \d+)?|(?: BLOCK)?(?: ?-{1,5})?/y;
const FOOTER = /-{0,5} ?END (?:[A-Z\d]+ ){0,3}PRIVATE KEY(?: BLOCK)?(?: ?-{1,5})?/;
/**
 * The text between two lines of a key: line breaks and their escapes, string concatenation, armor
 * headers, and the line prefixes of diffs, comments, logs and grep.
 */
const LINE_SEPARATOR =
  /(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\"]{0,80}|\\{1,4}[nr]|[\s"'`,+\\#*>|;.-]){0,120}/y;
const LINE = /[A-Za-z\d+/]*={0,2}/y;
const LINE_PREFIX =
  /[^\n]{0,120}?(?<![A-Za-z\d+/])(?=(?:[A-Za-z\d+/=]{40,80}|[A-Za-z\d+/]{8,39}={1,2})["']?\r?(?:\n|$))/y;
/** A footer after this pattern belongs to another key, or to another JSON string. */
const BLOCK_BOUNDARY = /BEGIN|"\s*[:\]}]|[[{]\s*"/;
const REST_OF_BLOCK = new RegExp(
  String.raw`\r?\n([A-Za-z\d+/=\r\n]{4,4096})\n${FOOTER.source}`,
  "y",
);
const SAMPLE_MARKER = /^(.)\1*\s*$|your|here|key|base64|redacted|xxxx/i;
const MIN_LINE_LENGTH = 16;
const FOOTER_DISTANCE = 300;
const LINE_BEFORE = /(?<=(?:^|\s|\\n|")([A-Za-z\d+/=]{1,80})((?:\s|\\[nr]){1,16}))/y;

/** Finds a private key from its header, or from its footer if the start is truncated. */
export const PRIVATE_KEY_DETECTOR: Detector = {
  keywords: ["PRIVATE KEY", "Private-Lines"],
  detect(text, trigger, matches) {
    const isPutty = text[trigger.start + 1] === "r";
    const labelStart = isPutty
      ? undefined
      : LABEL_START.exec(getLinePrefix(text, trigger.start, 32));
    if (labelStart === null) return trigger.end;
    const start = trigger.start - (labelStart?.[0].replace(/^-*(-{5})|^ /, "$1").length ?? 0);
    const label = { start, end: getMatchEnd(LABEL_END, text, trigger.end) };
    const span = labelStart?.[1] === "END"
      ? findBodyBeforeFooter(text, label)
      : findBodyAfterHeader(text, label) ?? findCompleteBlock(text, label);
    if (span !== undefined) matches.push({ rule: PRIVATE_KEY, ...span });
    return (span ?? label).end;
  },
};

function findBodyAfterHeader(text: string, header: Span): Span | undefined {
  let end = header.end;
  for (let line; (line = findNextLine(text, end));) {
    if (end === header.end && !isRandomText(text.slice(line.start, line.end))) return undefined;
    end = line.end;
  }
  if (end === header.end) return undefined;
  const rest = text.slice(end, end + FOOTER_DISTANCE);
  const footer = FOOTER.exec(rest);
  if (footer !== null && !BLOCK_BOUNDARY.test(rest.slice(0, footer.index))) {
    return { start: header.start, end: end + footer.index + footer[0].length };
  }
  const truncatedLine = matchAt(
    /(?:\r?\n|\\n)[ +-]*[A-Za-z\d+/=]{1,15}(?=\.\.\.|\r?\n|\\n|"|$)/y,
    text,
    end,
  );
  return { start: header.start, end: end + (truncatedLine?.[0].length ?? 0) };
}

/** Returns the block that starts at `header` if it has a footer and its body is not a sample. */
function findCompleteBlock(text: string, header: Span): Span | undefined {
  const rest = matchAt(REST_OF_BLOCK, text, header.end);
  if (rest === null || SAMPLE_MARKER.test(rest[1])) return undefined;
  return { start: header.start, end: header.end + rest[0].length };
}

function findNextLine(text: string, offset: number): Span | undefined {
  const start = getMatchEnd(LINE_SEPARATOR, text, offset);
  const end = getMatchEnd(LINE, text, start);
  if (
    end - start >= MIN_LINE_LENGTH && /\D/.test(text.slice(start, start + MIN_LINE_LENGTH)) &&
    !/[:._-]\w|":/.test(text.slice(end, end + 2))
  ) {
    return { start, end };
  }
  const contentStart = text.slice(offset, start).includes("\n")
    ? getMatchEnd(LINE_PREFIX, text, start)
    : -1;
  return contentStart < 0
    ? undefined
    : { start: contentStart, end: getMatchEnd(LINE, text, contentStart) };
}

function findBodyBeforeFooter(text: string, footer: Span): Span | undefined {
  let start = footer.start;
  for (
    let lineCount = 0, line;
    (line = findPreviousLineStart(text, start, lineCount === 0));
    lineCount++
  ) start = line;
  return isRandomText(text.slice(start, footer.start)) && footer.start - start > 2 * MIN_LINE_LENGTH
    ? { start, end: footer.end }
    : undefined;
}

/** Returns the start of the base64 line that ends before `offset`. */
function findPreviousLineStart(
  text: string,
  offset: number,
  mayBeShort: boolean,
): number | undefined {
  const regexMatch = matchAt(LINE_BEFORE, text, offset);
  if (regexMatch === null || !mayBeShort && regexMatch[1].length < 2 * MIN_LINE_LENGTH) {
    return undefined;
  }
  return offset - regexMatch[1].length - regexMatch[2].length;
}
