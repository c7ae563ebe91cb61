import type { Span } from "../../../core/scan.ts";
import { getMatchEnd, matchAt } from "../text_offsets.ts";
import { hasNonTermDigits } from "./complexity.ts";
import { isGeneratedPassword, isRandomText } from "./randomness.ts";

export interface Value extends Span {
  text: string;
  isQuoted: boolean;
}

/** The syntax around an unquoted value, which determines where the value ends. */
export type ValueSyntax = "config" | "shell" | "prose";

const OPENING_QUOTE = /(?:[@$]|[bruLN]|u8)?(\\{0,7}(?:"""|'''|["'`])|[“‘「『]|\*\*)/y;
const CLOSING_QUOTES: Record<string, string> = { "“": "”", "‘": "’", "「": "」", "『": "』" };
const MAX_QUOTED_LENGTH = 8192;
/** Matches the code between two string literals, when the first quote was a closing one. */
const BETWEEN_STRINGS = /^[\s,;:)\]}]|^[+.%].*[+.\s(]$|^\/?>|"[,:}\]]\s*(?:["{}[\]]|$)/;
/** The rest of a call whose argument is a concatenation, as in `"a: "+b);`. */
const CONCATENATION = /^\+[\w.]{1,40}\)[);]/;
/** Printable ASCII other than quotes and backslashes, then Latin, Greek, Cyrillic and currency. */
const UNQUOTED_VALUE = /[!#-&(-[\]-_a-~¡-ª¬-º¼-ԯ₠-₿]*/y;
/** The start of the next parameter, command or tag, as opposed to a symbol in a password. */
const UNQUOTED_END =
  /[&;,][\w.%-]{1,40}=(?!=|$)|(?<=^-?[\d.e+]+)[,}\]]|&amp;|<\/|[;|](?:[a-z./]+$|$)/;
const SHELL_END = /&&|\|\||\d?>>?[/&]|>(?<!<.*)>?[a-z.]*$|\$\(/;
const MEMBER_CHAIN =
  /^[-+!*&@$({[:.~<]*([A-Za-z_$][\w$]*(?:(?:\??\.|->|::|\\)[A-Za-z_$#][\w$]*)*)(.?)/;

/** An environment lookup, a macro call, or the rest of an expression that began earlier. */
const CODE_START =
  /^(?:(?:process|import\.meta|Deno|Bun)\.env\b|os\.environ|[a-z_]{3,}![[(]|[)}]{2}|\/\^|\{\w+:|\$\w{3,}->|\|\^?\w{4})/;

/** Sequences that occur in minified code, and rarely in a generated password. */
const CODE_OPERATORS =
  /\bthis\.|[!=]=null|[!=]==|\)=>|&&\(|\w\)\{|\b[a-z]\.[a-z]{4}|\?\w+:\w+[,;)]|\?\[\d/;

/** Returns true if `value` is part of a statement, which minified code does not end with a space. */
export function isCodeFragment(value: string): boolean {
  return CODE_START.test(value) || CODE_OPERATORS.test(value) && /[a-z]{4}|[!=]==|&&/.test(value);
}

/** Returns the quoted or unquoted value that starts at `offset`, without its quotes. */
export function readValue(text: string, offset: number, syntax: ValueSyntax): Value | undefined {
  const opening = matchAt(OPENING_QUOTE, text, offset);
  if (opening === null) return readUnquotedValue(text, offset, syntax);
  const start = offset + opening[0].length;
  const end = findClosingQuote(text, start, opening[1]);
  const value = text.slice(start, Math.max(start, end));
  if (
    end >= 0 && (!BETWEEN_STRINGS.test(value) || /^[^\s"']+$/.test(value) && isRandomText(value))
  ) {
    const isCommand = opening[1] === "`" && value.includes(" ");

    return isCommand || CONCATENATION.test(value)
      ? undefined
      : { start, end, text: value, isQuoted: true };
  }
  // The text may be truncated inside the value.
  return /\w/.test(text[start] ?? "") ? readUnquotedValue(text, start, "prose") : undefined;
}

function findClosingQuote(text: string, start: number, opening: string): number {
  const closing = CLOSING_QUOTES[opening] ?? opening;
  const limit = Math.min(text.length, start + (closing === opening ? MAX_QUOTED_LENGTH : 128));
  for (let offset = start; offset < limit && text[offset] !== "\n"; offset++) {
    if (text[offset] === closing[0] && text.startsWith(closing, offset)) return offset;
    if (text[offset] === '"' && closing.length > 1 && closing[0] === "\\") return -1;
    if (text[offset] === "\\") offset++;
  }
  return -1;
}

function readUnquotedValue(text: string, start: number, syntax: ValueSyntax): Value {
  const window = text.slice(start, start + MAX_QUOTED_LENGTH);
  const length = getUnquotedLength(window, syntax);
  let value = window.slice(0, length);
  value = value.replace(syntax === "prose" ? /(?<!\.)[.,;:?]$/ : /[,;:]$/, "");
  for (let count = 0; count < 8 && closesOuterBracket(value); count++) {
    value = value.slice(0, -1).replace(/[,;]$/, "");
  }
  return { start, end: start + value.length, text: value, isQuoted: false };
}

/**
 * Returns the length of the unquoted value at the start of `window`. After 256 characters, only
 * token characters continue it.
 */
function getUnquotedLength(window: string, syntax: ValueSyntax): number {
  const run = window.slice(0, getMatchEnd(UNQUOTED_VALUE, window.slice(0, 256), 0));
  const endIndexes = [run.search(UNQUOTED_END), syntax === "shell" ? run.search(SHELL_END) : -1];
  const length = Math.min(run.length, ...endIndexes.filter((endIndex) => endIndex >= 0));
  return length < 256 ? length : getMatchEnd(/[\w+/=.%-]*/y, window, length);
}

function closesOuterBracket(value: string): boolean {
  const index = ")]}>".indexOf(value.at(-1) ?? " ");
  return index >= 0 && !value.includes("([{<"[index]);
}

/** Returns true if the unquoted `value` is a call, an index, a type or a member access. */
export function isExpression(value: string): boolean {
  if (isGeneratedPassword(value)) return false;
  if (isCodeFragment(value)) return true;
  const regexMatch = MEMBER_CHAIN.exec(value);
  if (regexMatch === null) {
    return /^(?:[[({]|!\d(?!\w)|0x[\da-f]{1,8}\b|-?\d+[,)*/<|])/i.test(value);
  }
  const [, chain, next] = regexMatch;
  if (chain.length >= 10 && isRandomText(chain) && !chain.includes("::")) return false;
  if (next === "(" && /\)[,;]?$|\($|\([a-z_.]*\[?$/.test(value) || /^(?:this|self)\./.test(chain)) {
    return true;
  }
  if (hasNonTermDigits(chain.replace(/(?<=[a-z])\d(?!\w)/g, ""))) return false;
  if (/^(?:&&|\|\|)/.test(value.slice(regexMatch[0].length - 1))) return true;
  if (next === "") return chain !== value && !/\d$/.test(chain) || /[.>:]/.test(chain);
  if (next === "{") return /^\w*(?::|\}|$)/.test(value.slice(regexMatch[0].length));
  return "([<,;)}]|?=".includes(next) || "+*/%&:!".includes(next) && !hasNonTermDigits(value) &&
      !isRandomText(value) && (next !== "!" || /[a-z][A-Z]|[._]/.test(chain));
}
