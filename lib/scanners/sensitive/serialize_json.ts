/** An array or object in a JSON value, with its parent and its key in the parent. */
export interface JsonContainer {
  value: Record<string, unknown>;
  parent?: JsonContainer;
  key: string | number;
  /** The label under which the items of an array are serialized. */
  label: string;
}

/** A key, string or number in a JSON value, with its offset in the serialized text. */
export interface JsonLeaf {
  container: JsonContainer;
  key: string | number;
  isKey: boolean;
  text: string;
  start: number;
}

/** Precedes the length and text of each value in the data of a Kubernetes Secret. */
export const SECRET_DATA_LABEL = "Secret.data";

/** Limits the size of the text, in which a label is repeated for each item of an array. */
const MAX_LABEL_LENGTH = 64;
/** A longer string is serialized as a document instead of as the value of its key. */
const MAX_FIELD_LENGTH = 8192;
/** Smaller numbers match no rule, and arrays can hold millions of them. */
const MIN_NUMBER = 1000;
/** Lines are joined in blocks, because separate strings use far more memory. */
const BLOCK_LINE_COUNT = 4096;

/**
 * Serializes the keys, strings and numbers of `value` as unescaped `key: "value"` lines, so that
 * one scan sees each value beside its key. Calls `onLeaf` for each of them, in order.
 */
export function serializeForScan(value: unknown, onLeaf?: (leaf: JsonLeaf) => void): string {
  const blocks: string[] = [];
  let lines: string[] = [];
  let length = 0;
  const pending: JsonContainer[] = [{ value: { "": value }, key: "", label: "" }];
  for (let container; (container = pending.pop());) {
    const nested: JsonContainer[] = [];
    const { value } = container;
    const isSecretData = container.parent?.value.kind === "Secret" &&
      (container.key === "data" || container.key === "stringData");
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const item = value[key];
      const label = typeof key === "number" ? container.label : getLabel(value, key);
      let line = label === "" ? "" : `${label}: `;
      if (typeof key === "string" && key !== "") {
        onLeaf?.({ container, key, isKey: true, text: key, start: length });
        if (label !== key) line = `${key}\n${line}`;
      }
      if (typeof item === "string" || typeof item === "number" && Math.abs(item) >= MIN_NUMBER) {
        const text = String(item);
        const [open, close] = isSecretData
          ? [`\n${SECRET_DATA_LABEL}: ${text.length} `, ""]
          : getDelimiters(text);
        line += open;
        onLeaf?.({ container, key, isKey: false, text, start: length + line.length });
        line += text + close;
      } else {
        if (typeof item === "object" && item !== null) {
          nested.push({ value: item as JsonContainer["value"], parent: container, key, label });
        }
        if (typeof key === "number") continue;
      }
      length += line.length + 1;
      if (lines.push(line) === BLOCK_LINE_COUNT) {
        blocks.push(lines.join("\n"));
        lines = [];
      }
    }
    while (nested.length > 0) pending.push(nested.pop()!);
  }
  return [...blocks, ...lines].join("\n");
}

/**
 * Returns the label for `object[key]`. In `{ name: "DB_PASSWORD", value: "…" }`, the label of
 * `value` is `DB_PASSWORD`.
 */
function getLabel(object: JsonContainer["value"], key: string): string {
  const name = key === "value" || key === "Value"
    ? object.name ?? object.key ?? object.Name ?? object.Key
    : key;
  return typeof name === "string" && name.length <= MAX_LABEL_LENGTH
    ? name
    : key.slice(-MAX_LABEL_LENGTH);
}

/**
 * Returns a pair of quotes that `text` does not contain, or blank lines if `text` is a document.
 */
function getDelimiters(text: string): [string, string] {
  if (text.length > MAX_FIELD_LENGTH || text.trimEnd().includes("\n")) return ["\n\n", "\n"];
  return !text.includes('"') ? ['"', '"'] : !text.includes("'") ? ["'", "'"] : ["「", "」"];
}
