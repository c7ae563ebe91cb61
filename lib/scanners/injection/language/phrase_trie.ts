const SLOT_BITS = 15;
const SLOT_COUNT = 1 << SLOT_BITS;

/** The node of the empty phrase. */
export const ROOT_NODE = SLOT_COUNT;
export const NO_NODE = -1;

/**
 * Maps phrases, as token hashes, to the ids of their terms. A node is a slot of one open-addressing
 * table, because tagging looks up every token, and a `Map` for each node is slower.
 */
export class PhraseTrie {
  /** For each node, the terms that have a phrase ending there. */
  readonly termIds: number[][] = Array(SLOT_COUNT).fill([]);
  readonly hasChildren = new Uint8Array(SLOT_COUNT + 1);
  /** For each slot, the token hash and the parent node of the edge that leads to it. */
  readonly #edges = new Int32Array(2 * SLOT_COUNT).fill(NO_NODE);
  #nodeCount = 0;

  addPhrase(hashes: readonly number[], termId: number): void {
    let node = ROOT_NODE;
    for (const hash of hashes) {
      const slot = this.#findSlot(node, hash);
      if (this.#edges[2 * slot] === NO_NODE) {
        if (++this.#nodeCount > SLOT_COUNT / 2) throw new Error("The phrase trie is full");
        this.#edges[2 * slot] = hash;
        this.#edges[2 * slot + 1] = node;
      }
      this.hasChildren[node] = 1;
      node = slot;
    }
    if (this.termIds[node].at(-1) !== termId) this.termIds[node] = [...this.termIds[node], termId];
  }

  /** Returns the child of `node` for the token `hash`, or `NO_NODE`. */
  findChild(node: number, hash: number): number {
    const slot = this.#findSlot(node, hash);
    return this.#edges[2 * slot] === NO_NODE ? NO_NODE : slot;
  }

  #findSlot(node: number, hash: number): number {
    const edges = this.#edges;
    let slot = Math.imul(hash + (node << 13) | 0, 0x9e3779b1) >>> 32 - SLOT_BITS;
    while (
      edges[2 * slot] !== NO_NODE && (edges[2 * slot] !== hash || edges[2 * slot + 1] !== node)
    ) {
      slot = slot + 1 & SLOT_COUNT - 1;
    }
    return slot;
  }
}
