import { combineAlternatives } from "../patterns.ts";
import { followsEscape, getLinePrefix, matchAt } from "../text_offsets.ts";
import { ASSIGNMENT } from "../rules/named_values.ts";
import type { Match } from "../types.ts";
import { ComplexityLevel } from "../values/complexity.ts";
import { isMostlyWords, matchLiteral } from "../values/literals.ts";
import { PASSWORD } from "../values/constraints.ts";
import type { NameOccurrence } from "../values/min_complexity.ts";
import { isRandomText } from "../values/randomness.ts";
import { isCodeFragment } from "../values/read_value.ts";

/** The separator, and a value that extends to the end of the line or to a comment. */
const LINE_VALUE =
  /([ \t]{0,40}=[ \t]{0,40}|:[ \t]{1,40})(\S{6,256})(?=[ \t]{0,40}(?:[\r\n]|$|[ \t]#))/y;
/** Indentation, a diff or list marker, a line number, or a keyword that declares a variable. */
const LINE_PREFIX = /(?:^|\d[:\t→|]|: ")[\s+#>-]*(?:(?:export|set|ENV|ARG) +)?["']?$/;
/** The next command, parameter or escaped line, which is not part of the value. */
const NEXT_STATEMENT =
  /(?:;|&&|\|\|?)[a-z]{3,}$|[;&,][A-Za-z][a-z_]{2,}=\w|\\n(?:[A-Z_]{3,}=|"[,}]|$)/;
/** A call, an index, a generic type or a constructor, as in `env["A"]` or `Option<Vec<u8>>,`. */
const EXPRESSION = combineAlternatives(
  /^[&*!$@]?[A-Za-z_][\w$]*(?:(?:\??\.|::|->)\w+)*[!?]?(?:\(.*\)|\[.*\]|<.*>|\{.*\})(?:\.\w+)*[,;)]*$/,
  /^[A-Za-z_.:]{4,}[([{]$|^[a-z]{1,2}(?:".*"|'.*')[,;]?$/,
);
const JSON_STRING_END =
  /^[^"'].*"[\]},]+$|"[\]}]*,[[{]*"|"[\]}]*,(?:[\d[{-].*|true|false|null)[\]}]$/;
const QUOTED = /^(["'])(.*)\1[,;]?$/;

/**
 * Returns a match for a value with symbols or non-ASCII characters that fills the rest of a line of
 * a `.env`, INI, properties or YAML file. There a quote, `;` or `&` does not end the value.
 */
export function matchConfigLine(
  { text, name, start, end, constraint }: NameOccurrence,
): Match | undefined {
  const line = constraint.complexity < ComplexityLevel.random && matchAt(LINE_VALUE, text, end);
  if (!line) return undefined;
  const [, separator, rest] = line;
  const isVariable = separator === "=" && name === name.toUpperCase();
  if (!isVariable && !LINE_PREFIX.test(getLinePrefix(text, start))) return undefined;
  const offset = end + separator.length;
  const isInJsonString = followsEscape(text, start) || JSON_STRING_END.test(rest);
  if (isInJsonString) return undefined;
  const literal = removeEnclosingSyntax(rest, getLinePrefix(text, start));
  const isQuoted = QUOTED.test(literal);
  const value = isQuoted ? literal.replace(QUOTED, "$2") : literal;
  const core = value.replace(/[,;)]+$/, "");
  const isPasswordVariable = isVariable && constraint === PASSWORD;
  if (!(isPasswordVariable ? /\W/ : /[^\w.+/=-]/).test(core)) return undefined;
  const isWordy = isMostlyWords(value.replace(/\W+/g, " ")) || !hasMixedCase(value);
  const startsWithWord = isMostlyWords(value.split(/[(<[{]/)[0]);
  if (!isQuoted && (isWordy || startsWithWord) && EXPRESSION.test(value)) return undefined;
  // Source code and translations also have lines of this form, so the value must be generated.
  const isGenerated = !isWordy && isRandomText(core.replace(/^[&*]/, "").replace(/\W/g, "0"));
  if (!isVariable && (!isGenerated || !isQuoted && isCodeFragment(value))) return undefined;
  const valueStart = offset + Number(isQuoted);
  const span = { start: valueStart, end: valueStart + value.length };
  return matchLiteral(ASSIGNMENT, { ...span, text: value }, constraint);
}

/** Removes from `value` a following statement, and the end of a string that `prefix` opens. */
function removeEnclosingSyntax(value: string, prefix: string): string {
  const statementStart = value.search(NEXT_STATEMENT);
  if (statementStart >= 0) return value.slice(0, statementStart);
  const openQuote = /["'`]/.exec(prefix.replace(/(["'`]).*?\1/g, ""))?.[0];
  const quoteIndex = openQuote === undefined ? -1 : value.lastIndexOf(openQuote);
  return quoteIndex < 0 ? value : value.slice(0, quoteIndex);
}

function hasMixedCase(value: string): boolean {
  return /[A-Z]/.test(value) && /[a-z]/.test(value);
}
