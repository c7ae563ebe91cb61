const MAX_ENTRY_COUNT = 16;

/**
 * Caches one parsed value per key, for as long as its source text stays the same. Comparing the text
 * detects every change of a file, which its size and modification time do not.
 */
export class TextCache<Value> {
  readonly #entries = new Map<string, { text: string; value: Value }>();

  /** Returns the cached value of `key`, or `parse()` if there is none for `text`. Do not mutate it. */
  getOrParse(key: string, text: string, parse: () => Value): Value {
    const cached = this.#entries.get(key);
    const entry = cached?.text === text ? cached : { text, value: parse() };
    // A Map keeps insertion order, so its first key is the least recently used.
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    if (this.#entries.size > MAX_ENTRY_COUNT) this.#entries.delete([...this.#entries.keys()][0]);
    return entry.value;
  }
}
