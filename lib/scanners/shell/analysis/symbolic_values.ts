/**
 * A value that is unknown before execution is embedded in the text as a symbolic value: a
 * private-use character for its origin, a name, and an end marker. As text, it propagates through
 * variables, pipes, files and nested shells with no further bookkeeping.
 */
const TAINT_MARKERS = {
  /** A variable that the command never sets, so it may be empty. */
  unset: "\uE001",
  /** An unknown value that is not empty. */
  value: "\uE002",
  download: "\uE003",
  decoded: "\uE004",
  history: "\uE005",
  /** The contents of a local file. */
  file: "\uE006",
  /** A credential, or the whole environment. */
  secret: "\uE007",
  /** The name of an empty file or directory. */
  empty: "\uE008",
  /** Text that a `Tracer` follows. The name is the tracer's label. */
  traced: "\uE009",
  /** The ids of all processes with a common name, such as `node`. */
  processes: "\uE00A",
} as const;

export type Origin = keyof typeof TAINT_MARKERS;

const END_MARKER = "\uE000";
const SYMBOLIC_VALUE = /([\uE001-\uE00A])(\w*)\uE000/g;
const TRACE_LABEL = /(?<=\uE009)\w*/g;
const INHERITED_ORIGINS: readonly Origin[] = [
  "download",
  "decoded",
  "history",
  "file",
  "secret",
  "processes",
];

/** Matches a `key=value` or `key: value` line whose key contains a symbolic value. */
export const SYMBOLIC_KEY = /^[^=:\n]*\uE000/m;

/** Splits a word into fields, as an unquoted space in a variable does. */
export const FIELD_SEPARATOR = "\uE00F";

export function createSymbolicValue(origin: Origin, name = ""): string {
  return TAINT_MARKERS[origin] + name + END_MARKER;
}

export function hasSymbolicValue(text: string): boolean {
  return text.includes(END_MARKER);
}

/** Returns true if the first segment of `path` is a symbolic value, as in `$DIR/build`. */
export function hasUnresolvedRoot(path: string): boolean {
  return hasSymbolicValue(path) && /^[\uE001-\uE007]\w*\uE000(?:\/|$)/.test(path);
}

/** Returns true if `word` starts with the output of a command, as opposed to a variable. */
export function isCommandOutput(word: string): boolean {
  return word.startsWith(createSymbolicValue("value")) ||
    word.startsWith(createSymbolicValue("file"));
}

export function hasOrigin(text: string | undefined, ...origins: Origin[]): boolean {
  return text !== undefined && origins.some((origin) => text.includes(TAINT_MARKERS[origin]));
}

/**
 * Returns true if a line of `text` starts with a value of `origin`, which makes it code, not data.
 */
export function startsLineWithOrigin(text: string | undefined, origin: Origin): boolean {
  if (text === undefined || !hasOrigin(text, origin)) return false;
  return text.split("\n").some((line) =>
    /^\s*[\uE001-\uE008]/.test(line) && hasOrigin(line, origin)
  );
}

/** Returns a symbolic value for a result computed from `text`, with the same origins. */
export function deriveSymbolicValue(text: string | undefined): string {
  const origins = INHERITED_ORIGINS.filter((origin) => hasOrigin(text, origin));
  const labels = listTraceLabels(text ?? "").map((label) => createSymbolicValue("traced", label));
  return [...origins.map((origin) => createSymbolicValue(origin)), ...labels].join("") ||
    createSymbolicValue("value");
}

/** Returns the distinct labels of the traced values in `text`. */
export function listTraceLabels(text: string): string[] {
  return hasOrigin(text, "traced") ? [...new Set(text.match(TRACE_LABEL))] : [];
}

/** Returns `text` as it would be if every variable that the command does not set were empty. */
export function removeUnsetVariables(text: string): string {
  return removeSymbolicValues(text, "unset");
}

/** Returns `text` with each symbolic value replaced by `replacement`. */
export function replaceSymbolicValues(text: string, replacement: string): string {
  return text.replace(SYMBOLIC_VALUE, replacement);
}

/** Returns `text` without its symbolic values of the given `origin`. */
export function removeSymbolicValues(text: string, origin: Origin): string {
  return text.replace(
    SYMBOLIC_VALUE,
    (match, marker) => (marker === TAINT_MARKERS[origin] ? "" : match),
  );
}

/** Returns the names of the unresolved variables in `text`. */
export function listVariableNames(text: string): string[] {
  return hasSymbolicValue(text) ? [...text.matchAll(SYMBOLIC_VALUE)].map((match) => match[2]) : [];
}

/**
 * Returns `text` for display: `$NAME` for a variable, and `<origin>` for another symbolic value.
 */
export function formatSymbolicValues(text: string): string {
  return text.replace(SYMBOLIC_VALUE, (_, marker: string, name: string) => {
    const origin = Object.entries(TAINT_MARKERS).find((entry) => entry[1] === marker)?.[0];
    return name === "" ? `<${origin}>` : `$${name}`;
  });
}

/** Replaces marker characters in `text`, so that input cannot forge a symbolic value. */
export function replaceMarkers(text: string): string {
  return text.replace(/[\uE000-\uE00F]/g, "\uFFFD");
}
