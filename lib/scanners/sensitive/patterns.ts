/** Returns a pattern that matches any of `parts`, with the flags of the first. */
export function combineAlternatives(...parts: RegExp[]): RegExp {
  return new RegExp(parts.map((part) => part.source).join("|"), parts[0].flags);
}

/** Returns a pattern that matches `parts` in sequence, with the flags of the first. */
export function combineSequence(...parts: RegExp[]): RegExp {
  return new RegExp(parts.map((part) => `(?:${part.source})`).join(""), parts[0].flags);
}

/** Returns the set of the space-separated `words`. */
export function createWordSet(words: string): Set<string> {
  return new Set(words.split(" "));
}
