import { SECRET_SOURCE_OUTPUT } from "../redaction/rules.ts";
import { scanSensitive } from "../scanners/sensitive/scan.ts";
import { getMatchEnd, matchesAt } from "../scanners/sensitive/text_offsets.ts";
import type { Match, Rule } from "../scanners/sensitive/types.ts";
import { getValueConstraint, PASSWORD } from "../scanners/sensitive/values/constraints.ts";
import { isReference } from "../scanners/sensitive/values/literals.ts";
import { replacePlaceholders } from "../text/placeholders.ts";

/** Text that is known to come from a secret source. */
export interface SecretText {
  /** A `value` is secret as a whole; a `document` has secrets among other text. */
  format: "value" | "document";
  /** The part of the scanned text that came from the source. The default is all of it. */
  body?: string;
}

const { rule: id, summary } = SECRET_SOURCE_OUTPUT;
/** Its confidence is lower than that of any other rule, which therefore names what it matches. */
const SECRET_VALUE_RULE: Rule = {
  id,
  summary,
  type: "secret",
  category: "credential",
  confidence: 0.2,
};

const MIN_CONFIDENCE = 0.5;
/** The name of a variable or field whose random value is public, such as `GIT_SHA=`. */
const IDENTIFIER_NAME =
  /(?<=(?:^|[\s_."'])(?<!secret_|session_)(?:id|uuid|sha|commit|revision|version|tag|digest)["']? ?[=:] ?["']?)/iy;
/** The start of a file path, such as `/tmp/build-`. A URL's path can hold a token, and is no match. */
const PATH_PREFIX = /(?<=(?:^|[\s="'])[~.]{0,2}\/[a-zU][a-z]{1,15}\/[\w./-]{0,256})/my;
/** In a `.env` file, an unquoted value extends over spaces, up to a comment. */
const UNQUOTED_VALUE =
  /(?<=^(?:\s*\d+[\t→:])?(?:export )?\w{1,80}=)[^\s"'](?:[^\s]|[ \t]+(?![\s#]|$))*/my;

/** A variable whose value has several words, which in other text would be a sentence. */
const PHRASE_ASSIGNMENT =
  /^(?:export )?(\w{1,80})=["']?([^\s"'$#]{1,128}(?:[^\S\r\n]{1,8}[^\s"'#]{1,128}){1,32})/gm;

/** Returns the matches in `text` that follow from where it came from. */
export function matchSecretText(text: string, { format, body = text }: SecretText): Match[] {
  const secretText = body.trim();
  // The host's framing can repeat the command before the output, but nothing after it.
  const offset = text.lastIndexOf(secretText);
  if (offset < 0 || replacePlaceholders(secretText, () => "").trim() === "") return [];
  if (format === "value") {
    return [{ rule: SECRET_VALUE_RULE, start: offset, end: offset + secretText.length }];
  }
  const matches: Match[] = scanSensitive(secretText, { maximumRecall: true }).findings
    .filter(({ category, type, start }) =>
      category === "credential" &&
      !(type === "random_string" &&
        [IDENTIFIER_NAME, PATH_PREFIX].some((pattern) => matchesAt(pattern, secretText, start)))
    )
    .map(({ type, start, end, confidence }) => ({
      rule: { ...SECRET_VALUE_RULE, type },
      start: offset + start,
      end: offset + Math.max(end, getMatchEnd(UNQUOTED_VALUE, secretText, start)),
      isLowConfidence: type !== "random_string" && confidence < MIN_CONFIDENCE,
    }));
  for (const { 0: line, 1: name, 2: value, index } of secretText.matchAll(PHRASE_ASSIGNMENT)) {
    if (getValueConstraint(name) !== PASSWORD || isReference(value)) continue;
    const start = offset + index + line.length - value.length;
    matches.push({ rule: SECRET_VALUE_RULE, start, end: start + value.length });
  }
  return matches;
}
