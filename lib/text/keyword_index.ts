interface Entry<Value> {
  keyword: string;
  value: Value;
  ignoreCase: boolean;
}

/** A node is expanded on its first visit, so a short text does not pay for the whole trie. */
interface TrieNode<Value> {
  /** The keywords that end here. Until the node is expanded, also those that pass through it. */
  entries: Entry<Value>[];
  children?: Map<number, TrieNode<Value>>;
}

/** The filter hashes the low seven bits of three consecutive characters. */
const HASH_BITS = 6;
const CHARACTER_MASK = 0x7f;
const HASH_MASK = (1 << 3 * HASH_BITS) - 1;

/** Finds all occurrences of many keywords in one pass, in time independent of their number. */
export class KeywordIndex<Value> {
  readonly #entries: Entry<Value>[] = [];
  #root: TrieNode<Value> | undefined;
  /** Nonzero at the hash of the first three characters of each keyword. */
  readonly #filter = new Uint8Array(HASH_MASK + 1);

  /** Adds `keyword`, which must have at least two characters. `ignoreCase` covers ASCII letters. */
  addKeyword(keyword: string, value: Value, ignoreCase = false): void {
    if (keyword.length < 2) throw new RangeError("keyword must have at least 2 characters");
    this.#entries.push({ keyword, value, ignoreCase });
    this.#root = undefined;
    this.#markHashes(keyword, ignoreCase, 0, 0);
  }

  /** Sets the filter for each spelling of `keyword`, whose first `index` characters have `hash`. */
  #markHashes(keyword: string, ignoreCase: boolean, index: number, hash: number): void {
    if (index === 3) {
      this.#filter[hash] = 1;
    } else if (index === keyword.length) {
      // Any character can follow a keyword of two characters.
      const start = updateHash(hash, 0) & ~CHARACTER_MASK;
      this.#filter.fill(1, start, start + CHARACTER_MASK + 1);
    } else {
      for (const code of listCodes(keyword.charCodeAt(index), ignoreCase)) {
        this.#markHashes(keyword, ignoreCase, index + 1, updateHash(hash, code));
      }
    }
  }

  /** Calls `onMatch` for each occurrence in `text`, ordered by `start` and then by `end`. */
  searchText(text: string, onMatch: (value: Value, start: number, end: number) => void): void {
    const filter = this.#filter;
    let hash = updateHash(updateHash(0, text.charCodeAt(0)), text.charCodeAt(1));
    for (let index = 2, { length } = text; index < length; index++) {
      hash = updateHash(hash, text.charCodeAt(index));
      if (filter[hash] !== 0) this.#matchAt(text, index - 2, onMatch);
    }
    if (text.length >= 2) this.#matchAt(text, text.length - 2, onMatch);
  }

  #matchAt(
    text: string,
    start: number,
    onMatch: (value: Value, start: number, end: number) => void,
  ): void {
    let node: TrieNode<Value> | undefined = this.#root ??= expandNode(
      { entries: this.#entries },
      0,
    );
    for (let end = start; end < text.length;) {
      node = node.children!.get(foldCase(text.charCodeAt(end++)));
      if (node === undefined) return;
      if (node.children === undefined) expandNode(node, end - start);
      for (const { keyword, value, ignoreCase } of node.entries) {
        if (ignoreCase || text.startsWith(keyword, start)) onMatch(value, start, end);
      }
    }
  }
}

/** Moves the keywords of `node` that are longer than `depth` into its children. */
function expandNode<Value>(node: TrieNode<Value>, depth: number): TrieNode<Value> {
  const { entries } = node;
  node.entries = [];
  node.children = new Map();
  for (const entry of entries) {
    const { keyword, value } = entry;
    if (keyword.length > depth) {
      const code = foldCase(keyword.charCodeAt(depth));
      if (!node.children.has(code)) node.children.set(code, { entries: [] });
      node.children.get(code)!.entries.push(entry);
    } else if (!node.entries.some((each) => each.keyword === keyword && each.value === value)) {
      node.entries.push(entry);
    }
  }
  return node;
}

/** Returns `code`, and if `ignoreCase` is true and it is an ASCII letter, its other case. */
function listCodes(code: number, ignoreCase: boolean): number[] {
  return ignoreCase && foldCase(code & ~32) === (code | 32) ? [code | 32, code & ~32] : [code];
}

function updateHash(hash: number, code: number): number {
  return (hash << HASH_BITS ^ code & CHARACTER_MASK) & HASH_MASK;
}

function foldCase(code: number): number {
  return code >= 65 && code <= 90 ? code + 32 : code;
}
