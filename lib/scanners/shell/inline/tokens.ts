import { createSymbolicValue } from "../analysis/symbolic_values.ts";

export interface Token {
  kind: "name" | "string" | "mark";
  /** A dotted name, the value of a string, or one punctuation character. */
  text: string;
  /** True if the string was in backticks. */
  isBackticked?: boolean;
}

const NAME = /[$A-Za-z_][\w$]*(?:(?:\.|::)[$A-Za-z_][\w$]*)*|\d\w*/y;
const STRING_PREFIX = /^(?:[rbuf]|[rbf][rbf])$/i;
const INTERPOLATION = /[$#]?\{\s*([\w.]*)[^{}\n]{0,200}\}/g;

/** Splits `source`, in a language like Python or JavaScript, into tokens, and drops comments. */
export function tokenizeSource(source: string, isJavaScript: boolean): Token[] {
  const tokens: Token[] = [];
  const skipPast = (end: string, from: number) => {
    const index = source.indexOf(end, from);
    return index < 0 ? source.length : index + end.length;
  };
  for (let index = 0; index < source.length;) {
    const character = source[index];
    NAME.lastIndex = index;
    if (character === " " || character === "\t") index++;
    else if (source.startsWith(isJavaScript ? "//" : "#", index)) {
      index = Math.max(index + 1, skipPast("\n", index) - 1);
    } else if (isJavaScript && source.startsWith("/*", index)) index = skipPast("*/", index + 2);
    else if ("\"'`".includes(character)) index = readString(source, index, tokens, isJavaScript);
    else if (NAME.test(source)) {
      tokens.push({ kind: "name", text: source.slice(index, NAME.lastIndex) });
      index = NAME.lastIndex;
    } else tokens.push({ kind: "mark", text: source[index++] });
  }
  return tokens;
}

/** Appends the string that opens at `start` to `tokens`, and returns the index after it. */
function readString(source: string, start: number, tokens: Token[], isJavaScript: boolean): number {
  const triple = source[start].repeat(3);
  const quote = !isJavaScript && source.startsWith(triple, start) ? triple : source[start];
  // A quote inside a regular expression must not consume the following lines.
  const isOneLine = quote === '"' || quote === "'";
  let end = start + quote.length;
  while (end < source.length && !source.startsWith(quote, end)) {
    if (isOneLine && source[end] === "\n") break;
    end += source[end] === "\\" ? 2 : 1;
  }
  const hasPrefix = STRING_PREFIX.test(tokens.at(-1)?.text ?? "") && /\w/.test(source[start - 1]);
  const prefix = hasPrefix ? tokens.pop()!.text : "";
  const raw = source.slice(start + quote.length, end);
  const text = /r/i.test(prefix) ? raw : decodeEscapes(raw);
  const isInterpolated = quote === "`" || /f/i.test(prefix);
  tokens.push({
    kind: "string",
    text: isInterpolated
      ? text.replace(
        INTERPOLATION,
        (_, name) => createSymbolicValue("value", name.replaceAll(".", "_")),
      )
      : text,
    isBackticked: quote === "`",
  });
  return source[end] === "\n" ? end : end + quote.length;
}

function decodeEscapes(raw: string): string {
  return raw.replace(/\\(?:x([\da-f]{2})|u([\da-f]{4})|(.))/gis, (match, byte, unit, character) => {
    if (character === undefined) {
      const code = parseInt(byte ?? unit, 16);
      return code < 0x80 ? String.fromCharCode(code) : "?";
    }
    if (character === "n") return "\n";
    return /["'`\\]/.test(character) ? character : match;
  });
}
