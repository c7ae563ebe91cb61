export const MAX_FRONTMATTER_BYTES = 64 * 1024;

const FRONTMATTER_BLOCK = /^---\n([^]*?)\n---(?:\n|$)/;

/** Returns the text between the leading `---` lines of `document`. */
export function extractFrontmatter(document: string): string | undefined {
  return FRONTMATTER_BLOCK.exec(document.replace(/\r\n?/g, "\n"))?.[1];
}

/** Returns false only if no parse of `text` yields `name`, so that parsing can be skipped. */
export function mayHaveName(text: string, name: string): boolean {
  // Escapes, tags, numbers, booleans and mappings can all yield a name without containing it.
  return text.includes(name) || /\\|!\S/.test(text) ||
    /^(?:[\d-]|(?:true|false|NaN|Infinity)$)/.test(name);
}

/** Converts a YAML `value` to a string as a host does. Returns undefined for a mapping or null. */
export function stringifyField(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  // Lossy like the host's decoder, so that both arrive at the same name.
  if (value instanceof Uint8Array) return new TextDecoder().decode(value);
  if (value instanceof Date) return value.toISOString();
  if (!Array.isArray(value)) return typeof value === "object" ? undefined : String(value);
  const items = value.filter((item) => item !== null).map(stringifyField);
  return items.includes(undefined) ? undefined : items.join();
}
