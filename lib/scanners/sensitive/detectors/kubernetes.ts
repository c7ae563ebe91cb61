import type { Span } from "../../../core/scan.ts";
import { SECRET_DATA_LABEL } from "../serialize_json.ts";
import { getLinePrefix, getMatchEnd, matchAt, matchesAt } from "../text_offsets.ts";
import { SECRET_FIELD } from "../rules/secret_field.ts";
import type { Detector, Rule } from "../types.ts";
import { isReference } from "../values/literals.ts";
import { isCiphertext } from "../values/samples.ts";

export const KUBERNETES_SECRET: Rule = {
  ...SECRET_FIELD,
  id: "kubernetes.secret-data",
  confidence: 0.8,
  summary: { en: "Data of a Kubernetes Secret", zh: "Kubernetes Secret 中的数据" },
  examples: {
    flagged: [
      "apiVersion: v1\ndata:\n  dsn: «<base64:30>==»\nkind: Secret\nmetadata:\n  name: shop",
      "kind: Secret\nstringData:\n  app.ini: |\n    «pin 4711\n    region eu»\ntype: Opaque",
      '{"kind":"Secret","metadata":{"name":"shop"},"data":{"dsn":"«<base64:30>==»"}}',
    ],
    clean: [
      "kind: ConfigMap\ndata:\n  dsn: <base64:32>\n---\nkind: Secret\ntype: Opaque",
      "kind: Secret\ndata:\n  dsn: {{ .Values.dsn | b64enc }}",
    ],
  },
};

/** These limits bound the number of triggers for which one character is read. */
const MAX_JSON_DEPTH = 16;
const MAX_YAML_INDENT = 64;
const SECRET_KIND = /\\*"?: ?\\*["']?Secret\b/y;
const LINE = /[^\n]*\n?/y;
/** A line number, or else the marker of a diff, before the YAML of a line. */
const LINE_PREFIX = /^(?: *\d+[\t→]|\+|-(?! \w))?/;
const DATA_KEY = /^(?:data|stringData):\s*(?:#.*\s*)?$/;
const FLOW_DATA_KEY = /^(?:data|stringData): *\{/;
const ENTRY = /^["']?[\w.-]+["']?: +(?:!!\w+ +)?/;
const FLOW_ENTRY = /(?<=: +["']?)[^\s"',}][^"',}]*/g;
const JSON_KIND_KEY = /kind\\*"\s*:/y;
const JSON_DATA_KEY = /"(?:data|stringData)\\*"\s*:\s*$/;
const JSON_ENTRY = /\s*,?\s*(\\*")[\w.-]+\1\s*:\s*\1/y;

/** Finds the values under `data` and `stringData` of the Secret whose `kind` is at `trigger`. */
export const KUBERNETES_DETECTOR: Detector = {
  keywords: ["kind", `\n${SECRET_DATA_LABEL}: `],
  detect(text, trigger, matches) {
    const isLabel = text[trigger.start] === "\n";
    if (!isLabel && !matchesAt(SECRET_KIND, text, trigger.end)) return trigger.end;
    const spans = isLabel
      ? [locateLabelledValue(text, trigger.end)]
      : text[trigger.start - 1] === '"'
      ? findJsonValues(text, trigger.start)
      : findYamlValues(text, trigger.start);
    for (const span of spans) {
      const value = text.slice(span.start, Math.min(span.end, span.start + 256));
      if (value === "" || value.startsWith("{{") || isReference(value) || isCiphertext(value)) {
        continue;
      }
      matches.push({ rule: KUBERNETES_SECRET, ...span });
    }
    return trigger.end;
  },
};

/** Returns the span of the length-prefixed value that `serializeForScan` wrote at `offset`. */
function locateLabelledValue(text: string, offset: number): Span {
  const [prefix, length] = matchAt(/(\d{0,9}) ?/y, text, offset)!;
  const start = offset + prefix.length;
  return { start, end: Math.min(start + Number(length), text.length) };
}

/** Yields the data values of the JSON object that contains `offset`. */
function* findJsonValues(text: string, offset: number): Generator<Span> {
  for (const direction of [-1, 1]) {
    for (let index = offset, depth = 0; depth >= 0 && depth < MAX_JSON_DEPTH;) {
      const character = text[index += direction];
      if (character === undefined || depth === 0 && matchesAt(JSON_KIND_KEY, text, index)) break;
      if (character !== "{" && character !== "}") continue;
      depth += character === "{" ? direction : -direction;
      const isMember = character === "{" && depth === (direction > 0 ? 1 : 0);
      if (isMember && JSON_DATA_KEY.test(text.slice(Math.max(0, index - 32), index))) {
        yield* readJsonEntries(text, index + 1);
      }
    }
  }
}

function* readJsonEntries(text: string, offset: number): Generator<Span> {
  for (let entry; (entry = matchAt(JSON_ENTRY, text, offset));) {
    const quote = entry[1];
    const start = offset + entry[0].length;
    let end = text.indexOf(quote, start);
    while (end > start && text[end - 1] === "\\") end = text.indexOf(quote, end + 1);
    yield { start, end: end < 0 ? text.length : end };
    if (end < 0) return;
    offset = end + quote.length;
  }
}

interface YamlLine extends Span {
  /** The column of `content`, after any list marker. */
  indent: number;
  content: string;
  startsItem: boolean;
  nextLineStart: number;
}

function readYamlLine(text: string, lineStart: number): YamlLine {
  const nextLineStart = getMatchEnd(LINE, text, lineStart);
  const line = text.slice(lineStart, nextLineStart).trimEnd().replace(/^---/, "\0");
  const body = line.replace(LINE_PREFIX, "");
  const content = body.replace(/^ *(?:- +)?/, "");
  const end = lineStart + line.length;
  const indent = line[0] === "\0" ? -1 : body.length - content.length;
  const startsItem = body.trimStart() !== content;
  return { start: end - content.length, end, indent, content, startsItem, nextLineStart };
}

/** Yields the data values of the YAML mapping that has a key at `offset`. */
function* findYamlValues(text: string, offset: number): Generator<Span> {
  const prefix = getLinePrefix(text, offset);
  const kindStart = offset - prefix.length;
  if (/[A-Za-z]/.test(prefix) || kindStart > 0 && text[kindStart - 1] !== "\n") return;
  const kind = readYamlLine(text, kindStart);
  if (kind.start !== offset || kind.indent > MAX_YAML_INDENT) return;
  const isOutside = (line: YamlLine) =>
    !/^(?:#|$|\{\{)/.test(line.content) && line.indent < kind.indent;
  let start = kindStart;
  for (let line = kind; start > 1 && !(line.startsItem && line.indent === kind.indent);) {
    const previousStart = text.lastIndexOf("\n", start - 2) + 1;
    line = readYamlLine(text, previousStart);
    if (isOutside(line) || line.indent === kind.indent && line.content.startsWith("kind:")) break;
    start = previousStart;
  }
  let dataLines: YamlLine[] | undefined;
  for (let next = start; next < text.length;) {
    const line = readYamlLine(text, next);
    const isSibling = line.indent === kind.indent && line.content !== "";
    const startsObject = line.startsItem || line.content.startsWith("kind:");
    if (isOutside(line) || next > kindStart && isSibling && startsObject) break;
    next = line.nextLineStart;
    if (line.indent > kind.indent) dataLines?.push(line);
    if (!isSibling || /^(?:#|\{\{)/.test(line.content)) continue;
    yield* readYamlEntries(dataLines ?? []);
    dataLines = DATA_KEY.test(line.content) ? [] : undefined;
    if (!FLOW_DATA_KEY.test(line.content)) continue;
    const braceIndex = line.content.indexOf("{");
    for (const { 0: value, index } of line.content.slice(braceIndex).matchAll(FLOW_ENTRY)) {
      const valueStart = line.start + braceIndex + index;
      yield { start: valueStart, end: valueStart + value.trimEnd().length };
    }
  }
  yield* readYamlEntries(dataLines ?? []);
}

/** Yields the value of each entry in `lines`, with its continuation lines. */
function* readYamlEntries(lines: YamlLine[]): Generator<Span> {
  for (let index = 0; index < lines.length;) {
    const { content, start, indent } = lines[index++];
    const firstContinuation = index;
    while (lines[index]?.indent > indent) index++;
    const key = ENTRY.exec(`${content} `)?.[0];
    if (key === undefined) continue;
    const value = content.slice(key.length).replace(/ +#.*/, "");
    const valueStart = start + key.length;
    const hasContinuation = index > firstContinuation;
    if (/^(?:[|>][+\d-]*)?$/.test(value)) {
      if (hasContinuation) {
        yield { start: lines[firstContinuation].start, end: lines[index - 1].end };
      }
      continue;
    }
    const quoteLength = Number(/^["']/.test(value));
    const end = hasContinuation ? lines[index - 1].end : valueStart + value.length;
    yield { start: valueStart + quoteLength, end: end - quoteLength };
  }
}
