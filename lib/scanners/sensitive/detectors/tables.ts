import { SECRET_NOUNS } from "../values/name_words.ts";
import type { Span } from "../../../core/scan.ts";
import { combineSequence } from "../patterns.ts";
import { readRows, type Row } from "../delimited_rows.ts";
import { getMatchEnd, matchAt, matchesAt } from "../text_offsets.ts";
import { SECRET_FIELD } from "../rules/secret_field.ts";
import type { Detector, Match, Rule } from "../types.ts";
import { ComplexityLevel } from "../values/complexity.ts";
import { matchSecretValue } from "../values/match_value.ts";
import { matchLiteral } from "../values/literals.ts";
import {
  getValueConstraint,
  PASSWORD,
  TOKEN,
  type ValueConstraint,
} from "../values/constraints.ts";
import { isExpression } from "../values/read_value.ts";

export const COLUMN: Rule = {
  ...SECRET_FIELD,
  id: "secret.column",
  confidence: 0.78,
  summary: { en: "Secret in a column of a table", zh: "表格列中的密码或密钥" },
  examples: {
    flagged: [
      "user,password\nci,«Kq<alnum:8>4»\nops,«Zr<alnum:8>7»",
      "用户名;密码\nci;«Kq<alnum:8>4»",
      "| user | api_key |\n|---|---|\n| ci | «<alnum:32>» |",
      "INSERT INTO users (name, password) VALUES ('ci', '«Kq<alnum:8>4»');",
    ],
    clean: ["| option | password |\n|---|---|\n| prompt | required |", "id,key\n1,feature2"],
  },
};

interface Header {
  delimiter: string;
  row: Row;
  /** For each column, the constraint on a secret in it, or `undefined` if it holds none. */
  constraints: (ValueConstraint | undefined)[];
  /** True for the output of a program, false for a layout that code and prose also have. */
  isDataFile: boolean;
}

const DELIMITERS = [",", ";", "\t", "|", "，", "│"];
const MAX_HEADER_LENGTH = 4096;
/** A table ends after this many consecutive rows that have text but no delimiter. */
const MAX_UNDELIMITED_ROWS = 3;
const LINE_START = new RegExp(`(?<=([^\\r\\n]{0,${MAX_HEADER_LENGTH}}))`, "y");
const LINE_REST = /[^\r\n]*/y;
/** The line number that `cat -n`, `grep -n` and file viewers print before a line. */
const LINE_NUMBER = / {1,8}\d{1,7}[\t→]|\d{1,7}→/y;
const TITLE =
  /^(?:[\p{L}\p{N}\p{M} _.,#*%?&/'’:°№$€£@\r\n-]|[(（[][^()[\]"'=]{1,30}[)）\]]){0,80}$/u;
/** The header of a table with one column, as opposed to a line of code with one identifier. */
const SINGLE_TITLE =
  /^(?:\| *)?"?(?:\w{0,20}(?:password|api_key|secret|token)s?|[一-鿿]{2,6})"?(?: *\|)?$/i;
const FOREIGN_PASSWORD_NOUNS =
  "密码,密碼,口令,パスワード,비밀번호,пароль,kennwort,wachtwoord,contraseña,senha,mot de passe"
    .split(",");
const FOREIGN_TOKEN_NOUNS = "密钥 密鑰 秘钥 秘鑰 私钥 私鑰 令牌 授权码".split(" ");
/** From the end of a keyword: a cell of at most three words, which can be a column title. */
const TITLE_CELL = combineSequence(
  /(?=[\w .*-]{0,24}(?:[(（[][^\n()]{1,30}[)）\]])?["'`]? {0,60}[,;\t|，│\r\n])/y,
  /(?<=(?:^|[,;\t|，│→\r\n]) {0,60}(?:[^\s,;|(:=]{1,40} ){0,2}[^\s,;|(:=]{1,60})/,
);
/** Two titles with a delimiter between them. */
const MULTIPLE_TITLES = /[^\s\d,;|，│][\s\d]{0,60}[,;\t|，│][\s,;|，│]{0,60}[^\s,;|，│]/;
const CODE_SYNTAX =
  /[={}<>+!]|^\s*(?:#\s*[a-z]+\s|\*|\/\/)|\/\*|^[^;]*;\s*$|^\t[^\t]*,|\[REDACTED_/;
/** A password column should hold digests, which are not reported. */
const HASH = /^(?:\$\w+\$.{20}|pbkdf2|[\da-f]{32}$|[\da-f]{40}$|[\da-f]{64}$|\*[\dA-F]{40}$)/;

/** Finds the values in the secret columns of a table whose header contains `trigger`. */
export const TABLE_DETECTOR: Detector = {
  keywords: [...SECRET_NOUNS, ...FOREIGN_PASSWORD_NOUNS, ...FOREIGN_TOKEN_NOUNS],
  ignoreCase: true,
  detect(text, trigger, matches) {
    if (!matchesAt(TITLE_CELL, text, trigger.end)) return trigger.end;
    const lineStart = trigger.start - matchAt(LINE_START, text, trigger.start)![1].length;
    let end = getMatchEnd(LINE_REST, text, trigger.start);
    const header = end - lineStart < MAX_HEADER_LENGTH && readHeader(text, lineStart, end);
    if (!header) return end;
    const { delimiter, constraints, isDataFile } = header;
    const isSingleColumn = constraints.length === 1;
    let undelimitedCount = 0;
    let isAfterGap = false;
    for (const row of readRows(text, header.row.end, delimiter)) {
      const isFullRow = row.cells.length === constraints.length;
      const isBlank = row.cells.length === 1 && text.slice(row.start, row.end).trim() === "";
      if (isBlank || row.cells.length === 1 && !isSingleColumn) {
        if (!isBlank && (!isDataFile || ++undelimitedCount > MAX_UNDELIMITED_ROWS)) break;
        isAfterGap = row.start > header.row.end;
        continue;
      }
      if (!isFullRow && !isDataFile) break;
      if ((isAfterGap || !isFullRow) && parseHeader(text, row, delimiter)) break;
      const matchCount = matches.length;
      constraints.forEach((constraint, index) => {
        const cell = constraint && row.cells[index];
        const match = cell && matchCell(text, cell, constraint, isDataFile && isFullRow);
        if (match) matches.push(match);
      });
      if (isSingleColumn && matches.length === matchCount) break;
      end = row.end;
      undelimitedCount = 0;
      isAfterGap = false;
    }
    return end;
  },
};

/** Returns the header on the line from `start` to `end`, split into the most columns. */
function readHeader(text: string, start: number, end: number): Header | undefined {
  const line = text.slice(start, end);
  if (CODE_SYNTAX.test(line) || !MULTIPLE_TITLES.test(line) && !SINGLE_TITLE.test(line)) {
    return undefined;
  }
  const delimiters = DELIMITERS.filter((delimiter) => line.includes(delimiter));
  const head = text.slice(0, end);
  return (delimiters.length === 0 ? [","] : delimiters)
    .flatMap((delimiter) => {
      const [row] = readRows(head, start, delimiter);
      return parseHeader(text, row, delimiter) ?? [];
    })
    .sort((a, b) => b.constraints.length - a.constraints.length)[0];
}

/** Returns a header if each cell of `row` is a title and at least one names a secret. */
function parseHeader(text: string, row: Row, delimiter: string): Header | undefined {
  const titles = row.cells.map((cell) => trimCell(text, cell).text);
  if (!titles.every((title) => TITLE.test(title))) return undefined;
  const constraints = titles.map(getTitleDemand);
  if (!constraints.some(Boolean)) return undefined;
  const line = text.slice(row.start, row.end);
  const titleCount = titles.filter((title) => /\p{L}/u.test(title)).length;
  if (titleCount < 2 && !SINGLE_TITLE.test(line)) return undefined;
  const isDataFile = titleCount > 1 && !/^\s+\D+$|^\||, | \| |│/.test(line);
  return { delimiter, row, constraints, isDataFile };
}

function getTitleDemand(title: string): ValueConstraint | undefined {
  const name = title.replace(/ ?[(（[].*|[*:]$/g, "");
  if (name.split(" ").length > 3 || /\d\d|\d\D|[:,@/]/.test(name)) return undefined;
  const endsName = (noun: string) => name.toLowerCase().endsWith(noun);
  if (FOREIGN_PASSWORD_NOUNS.some(endsName)) return PASSWORD;
  return FOREIGN_TOKEN_NOUNS.some(endsName) ? TOKEN : getValueConstraint(name);
}

/** Returns the content of `cell` without a line number, padding and enclosing quotes. */
function trimCell(text: string, cell: Span): Span & { text: string } {
  const numberEnd = getMatchEnd(LINE_NUMBER, text, cell.start);
  const offset = numberEnd > 0 && numberEnd <= cell.end ? numberEnd : cell.start;
  const raw = text.slice(offset, cell.end);
  const value = raw.trim().replace(/^=?(["'`])(.*)\1$/s, "$2");
  const start = offset + raw.indexOf(value);
  return { start, end: start + value.length, text: value };
}

/**
 * Returns a match if `cell` holds a secret. If `isLiteral` is true, the cell is known to be data,
 * so plain words and any symbols can be a password.
 */
export function matchCell(
  text: string,
  cell: Span,
  constraint: ValueConstraint,
  isLiteral = false,
): Match | undefined {
  const value = trimCell(text, cell);
  if (constraint === PASSWORD && HASH.test(value.text)) return undefined;
  if (isLiteral && constraint === PASSWORD) return matchLiteral(COLUMN, value, constraint);
  const isCode = !isLiteral && !/["'`]/.test(text[value.start - 1]) && isExpression(value.text);
  return isCode ? undefined : matchSecretValue(COLUMN, value, constraint, ComplexityLevel.mixed);
}
