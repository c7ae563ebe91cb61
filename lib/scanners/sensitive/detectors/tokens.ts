import type { Span } from "../../../core/scan.ts";
import {
  findRunStart,
  followsEscape,
  getMatchEnd,
  isAlphanumeric,
  matchAt,
  matchesAt,
} from "../text_offsets.ts";
import { PROVIDERS } from "../rules/providers/all.ts";
import { createProviderRule, type Provider } from "../rules/providers/provider.ts";
import type { Detector, Match, Rule } from "../types.ts";
import { isRandomText } from "../values/randomness.ts";
import { isSampleToken } from "../values/samples.ts";

const MAX_LOOKBEHIND = 256;
/** A short prefix among this many base64 characters is taken to occur by chance. */
const ENCODED_DATA = /(?<=[\w+/-]{96})|[\w+/-]{256}/y;
const MIN_UNPREFIXED_LENGTH = 27;
const PAIRED_SECRET_DISTANCE = 120;
/** The number of characters after the body in which a sample marker counts. */
const SAMPLE_TAIL_LENGTH = 32;

interface CompiledProvider {
  rule: Rule;
  body: RegExp;
  tail: RegExp;
  pairedSecret?: RegExp;
}

const compiledProviders = new Map<Provider, CompiledProvider>();
const providersByPrefixKey = new Map<number, { prefix: string; provider: Provider }[]>();
const unprefixedProviders: { markers: string[]; provider: Provider }[] = [];
for (const provider of PROVIDERS) {
  if (provider.markers) {
    unprefixedProviders.push({ markers: provider.markers.split(" "), provider });
  }
  for (const prefix of provider.prefixes?.split(" ") ?? []) {
    const prefixKey = getPrefixKey(prefix, 0);
    if (!providersByPrefixKey.has(prefixKey)) providersByPrefixKey.set(prefixKey, []);
    providersByPrefixKey.get(prefixKey)!.push({ prefix, provider });
  }
}

const COMMON_WORD_PREFIX = /^(?:app|api|key|token|secret|dataset|sdk|pat|sat|ico)[_.-]$|^AAAA$/i;
const DISTINCTIVE_SHORT_PREFIXES = new Set(["sk-", "hf_", "r8_", "SG.", "eyJ"]);
/** Words such as `task-` and `disk-`, which end in the prefix `sk-`. */
const ENDS_WORD = /(?:[tmc]a|fla|[dr]i|de|kio|whi|[hdm]u|^a)sk-$/i;

/** Finds the tokens that start with a provider's prefix. */
export const PREFIXED_TOKEN_DETECTOR: Detector = {
  keywords: [...providersByPrefixKey.values()].flat().map(({ prefix }) => prefix),
  detect(text, { start }, matches) {
    const isEmbedded = isAlphanumeric(text.charCodeAt(start - 1)) && !followsEscape(text, start);
    for (const { prefix, provider } of providersByPrefixKey.get(getPrefixKey(text, start)) ?? []) {
      if (!text.startsWith(prefix, start)) continue;
      if (isEmbedded ? !canBeEmbedded(text, start, prefix) : continuesName(text, start, prefix)) {
        continue;
      }
      const bodyEnd = getMatchEnd(compileProvider(provider).body, text, start + prefix.length);
      if (bodyEnd < 0 || isEmbedded && !isRandomText(text.slice(start, bodyEnd))) continue;
      const match = matchToken(text, start, bodyEnd, provider, prefix);
      if (match === undefined) continue;
      if (!provider.isPublic) matches.push(match);
      matches.push(...findPairedSecret(text, match, provider));
      return match.end;
    }
    return start + 1;
  },
};

function getPrefixKey(text: string, offset: number): number {
  return text.charCodeAt(offset) << 8 | text.charCodeAt(offset + 1);
}

/** Returns true if a token can start at `offset` after a letter or digit, as in `presentghp_…`. */
function canBeEmbedded(text: string, offset: number, prefix: string): boolean {
  if (!isDistinctive(prefix)) return false;
  if (prefix.length >= 6) return true;
  const precedingText = text.slice(findRunStart(text, offset, "", 32), offset);

  if (
    prefix.length < 4 && (isRandomText(precedingText) || ENDS_WORD.test(precedingText + prefix))
  ) return false;
  return /[a-z]{8}$|\d{8}$/.test(precedingText) || !matchesAt(ENCODED_DATA, text, offset);
}

/** Returns true if `prefix` identifies a token even where no word boundary precedes it. */
function isDistinctive(prefix: string): boolean {
  return prefix.length >= 4
    ? !COMMON_WORD_PREFIX.test(prefix)
    : DISTINCTIVE_SHORT_PREFIXES.has(prefix);
}

/**
 * Returns true if `prefix` is a short one such as `key-`, and at `offset` continues a longer name.
 */
function continuesName(text: string, offset: number, prefix: string): boolean {
  return prefix.length <= 4 && /^[a-z]+[_-]$/.test(prefix) && !/^(?:gh.|sk|hf|npm)/.test(prefix) &&
    "_-".includes(text[offset - 1]) && isAlphanumeric(text.charCodeAt(offset - 2)) &&
    !followsEscape(text, offset - 1);
}

/** Finds the tokens of formats without a prefix in the text from `start` to `end`. */
export function findUnprefixedTokens(
  text: string,
  { start, end }: Span,
  matches: Match[],
): void {
  if (end - start < MIN_UNPREFIXED_LENGTH) return;
  const run = text.slice(start, end);
  for (const { markers, provider } of unprefixedProviders) {
    if (!markers.some((marker) => run.includes(marker))) continue;
    const { body } = compileProvider(provider);
    for (
      let regexMatch, searchOffset = 0;
      (regexMatch = matchAt(body, run, searchOffset));
    ) {
      const match = matchToken(
        text,
        start + regexMatch.index,
        start + body.lastIndex,
        provider,
        "",
      );
      if (match !== undefined) matches.push(match);
      searchOffset = match === undefined
        ? regexMatch.index + regexMatch[0].length
        : match.end - start;
    }
  }
}

function matchToken(
  text: string,
  start: number,
  bodyEnd: number,
  provider: Provider,
  prefix: string,
): Match | undefined {
  const body = text.slice(start + prefix.length, bodyEnd);
  if (isIdentifierBody(body, prefix) || provider.validate?.(prefix + body) === false) {
    return undefined;
  }
  const { rule, tail } = compileProvider(provider);
  const end = getMatchEnd(tail, text, bodyEnd);
  const isLowConfidence = isSampleToken(
    text.slice(start, Math.min(end, bodyEnd + SAMPLE_TAIL_LENGTH)),
  );
  if (rule.type !== "webhook_url") return { rule, start, end, isLowConfidence, prefix };
  const host = findRunStart(text, start, ".-", MAX_LOOKBEHIND);
  return {
    rule,
    start: text.startsWith("https://", host - 8) ? host - 8 : start,
    end,
    isLowConfidence,
  };
}

/** Returns true if `body` is an identifier or a phrase instead of a token body. */
function isIdentifierBody(body: string, prefix: string): boolean {
  if (isRandomText(body) || /\d\d\d|\d[A-Za-z]+\d|^(.{1,4})\1\1/.test(body)) return false;
  if (prefix.length >= 4 && /\d/.test(body) && /[A-Z]/.test(body)) return false;
  return body.replace(/[^aeiou]/gi, "").length > body.length / 4;
}

function findPairedSecret(text: string, id: Match, provider: Provider): Match[] {
  const { pairedSecret, rule } = compileProvider(provider);
  const regexMatch = pairedSecret?.exec(text.slice(id.end, id.end + PAIRED_SECRET_DISTANCE));
  if (
    !regexMatch || id.isLowConfidence || !isRandomText(regexMatch[1]) ||
    /^[\da-f]{40}$/.test(regexMatch[1])
  ) return [];
  const end = id.end + regexMatch.index + regexMatch[0].length;
  // The lower confidence lets a rule that matches the secret by name take precedence.
  const type = rule.type.replace(/_id$/, "_secret");
  return [{ rule: { ...rule, type, confidence: 0.8 }, start: end - regexMatch[1].length, end }];
}

function compileProvider(provider: Provider): CompiledProvider {
  if (!compiledProviders.has(provider)) {
    const { body, markers, pairedSecret, tail = "[\\w-]*" } = provider;
    compiledProviders.set(provider, {
      rule: createProviderRule(provider),
      body: markers ? new RegExp(`\\b(?:${body})`, "g") : new RegExp(body, "y"),
      tail: new RegExp(tail, "y"),
      pairedSecret: pairedSecret === undefined
        ? undefined
        : new RegExp(`(?:[^\\w+/.\\\\-]|\\\\[nt])(${pairedSecret})(?![\\w+/=-])`),
    });
  }
  return compiledProviders.get(provider)!;
}
