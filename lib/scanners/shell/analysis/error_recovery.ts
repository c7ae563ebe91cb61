/** Far above the nesting of real scripts, and low enough to keep parsing fast. */
const MAX_OPEN_COUNT = 150;

/** A quoted `)` is counted as a closing one, so the total count has a limit too. */
const MAX_SUBSTITUTIONS = 4000;

/** A substitution that certainly ends at its first `)`, so that it adds no nesting after it. */
const FLAT_SUBSTITUTION =
  /[$<>]\((?:(?!case|<<|\$[[{'])[^()'"\\`#]|\$\{\w+\}|"[^"()\\`{[]*"|'[^'()]*'){0,300}\)/g;

const SEPARATORS = {
  statements: /[;\n]|&&|\|\|/,
  fragments:
    /[$<]?\(|\$?\{ ?|[)}`&]|<<|\b(?:then|do|else|if|while|sudo|env|eval|command|nohup)\s|["']\s*(?=\w+ )/,
};

/**
 * Returns true if `source` has so many open substitutions or here-documents that parsing would be
 * slow.
 */
export function exceedsNestingLimit(source: string): boolean {
  if (source.length < 2 * MAX_OPEN_COUNT) return false;
  let openCount = 0;
  let totalCount = 0;
  let hereDocumentCount = 0;
  for (const [token] of source.replace(FLAT_SUBSTITUTION, " ").matchAll(/[$<>]\(|<<|[)\n]/g)) {
    if (token === "\n") hereDocumentCount = 0;
    else if (token === "<<") hereDocumentCount++;
    else if (token === ")") openCount = Math.max(0, openCount - 1);
    else if (++openCount > MAX_OPEN_COUNT || ++totalCount > MAX_SUBSTITUTIONS) return true;
    if (hereDocumentCount > MAX_OPEN_COUNT) return true;
  }
  return false;
}

/** Splits the unparsable `source` at separators, ignoring quotes, into distinct fragments. */
export function splitForRecovery(
  source: string,
  granularity: keyof typeof SEPARATORS,
): Set<string> {
  return new Set(source.split(SEPARATORS[granularity]).filter((fragment) => /\w/.test(fragment)));
}
