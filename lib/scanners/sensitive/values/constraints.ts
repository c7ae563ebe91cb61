import { classifyValue, ComplexityLevel } from "./complexity.ts";
import {
  ATTRIBUTE_SUFFIXES,
  ERROR_WORDS,
  NON_PASSWORD_QUALIFIERS,
  NON_SECRET_KEY_QUALIFIERS,
  NON_SECRET_TOKEN_QUALIFIERS,
  PASSWORD_QUALIFIERS,
  SECRET_KEY_QUALIFIERS,
  SECRET_NOUNS,
  VALUE_SUFFIXES,
} from "./name_words.ts";
import { isShortToken } from "./randomness.ts";

/** The conditions under which a value counts as a secret, which depend on its name. */
export interface ValueConstraint {
  complexity: ComplexityLevel;
  minLength: number;
  /** An additional test, for unspecific names. */
  acceptsValue?(value: string): boolean;
  /** Overrides the type of the rule. */
  type?: string;
}

/** PGP key ids, wallet addresses, publishable keys, public keys and certificates. */
const PUBLIC_VALUE =
  /^(?:[\dA-F]{16}$|0x[\da-fA-F]{40}$|pk[_.-]|phc_|pub|ssh-|AAAA[BCE]|MI[IG]|MFkw|MCow|LS0tLS1|age1|6L[\w-]{7}AAAAA)/;

/** Matches sample values such as `abc123` and `test_token`. */
const SAMPLE_VALUE =
  /^(?:abc|def|xyz|test|demo|token|key|my|api|access|refresh|[\d_-]){1,12}[a-z]?$|^(\d)\1{7,}[_-][a-z]+$/i;

const CSS_COLOR = /^#(?:[\da-f]{6}|[\da-f]{8})$/i;

export const PASSWORD: ValueConstraint = { complexity: ComplexityLevel.plain, minLength: 4 };
export const LIKELY_PASSWORD: ValueConstraint = {
  complexity: ComplexityLevel.mixed,
  minLength: 6,
  acceptsValue: (value) => !CSS_COLOR.test(value),
};
/** Names such as `password_reset` also hold numbers and identifiers. */
const QUALIFIED_PASSWORD: ValueConstraint = {
  ...LIKELY_PASSWORD,
  acceptsValue: (value) => !/^\d+$|^[a-z]+(?:[_-][a-z\d]+)+$/.test(value.slice(0, 128)),
};
const SECRET: ValueConstraint = {
  complexity: ComplexityLevel.plain,
  minLength: 6,
  acceptsValue: (value) => !/^(?:pk[_-]|phc_)/.test(value),
};
const API_KEY: ValueConstraint = {
  ...SECRET,
  type: "api_key",
  acceptsValue: (value) => SECRET.acceptsValue!(value) && !SAMPLE_VALUE.test(value),
};
const ALIYUN_SECRET: ValueConstraint = { ...SECRET, type: "aliyun_access_key_secret" };
export const TOKEN: ValueConstraint = {
  complexity: ComplexityLevel.mixed,
  minLength: 8,
  acceptsValue: (value) =>
    /^\d{16,}$/.test(value) && !/(\d)\1{4}|12345/.test(value) ||
    /[A-Za-z]/.test(value) && !CSS_COLOR.test(value) && !PUBLIC_VALUE.test(value) &&
      !SAMPLE_VALUE.test(value),
};
/**
 * Excludes identifiers, which name lexer tokens, design tokens, currencies and stored credentials.
 */
const ANY_TOKEN: ValueConstraint = {
  ...TOKEN,
  acceptsValue: (value) =>
    TOKEN.acceptsValue!(value) &&
    !/^-*[A-Za-z]+\d?(?:[_.-](?:[A-Za-z]+\d{0,3}|\d{1,4}))+$/.test(value.slice(0, 128)),
};
/** In cloud APIs this is a UUID that makes a request idempotent. */
const CLIENT_TOKEN: ValueConstraint = {
  ...TOKEN,
  acceptsValue: (value) => !/^[\da-f]{8}-/.test(value),
};
export const GENERATED: ValueConstraint = {
  complexity: ComplexityLevel.random,
  minLength: 16,
  acceptsValue: (value) => !PUBLIC_VALUE.test(value),
};
/** Like `GENERATED`, but a value in mixed case can be shorter. */
const RANDOM_TOKEN: ValueConstraint = {
  complexity: ComplexityLevel.mixed,
  minLength: 8,
  acceptsValue: (value) =>
    !PUBLIC_VALUE.test(value) &&
    (value.length >= GENERATED.minLength &&
        classifyValue(value)?.complexity === ComplexityLevel.random ||
      isShortToken(value)),
};
/**
 * An unqualified `key` usually belongs to a map or a cache, and holds a digest, an id or a path.
 */
const UNQUALIFIED_KEY: ValueConstraint = {
  complexity: ComplexityLevel.random,
  minLength: 20,
  acceptsValue: (value) =>
    /^[\w+/-]+=*$/.test(value) && /\d/.test(value) && (/-/.test(value)
      ? isShortToken(value)
      : /[A-Z]/.test(value) && /[a-z]/.test(value) || /^(?=.*[g-z])[a-z\d]{32,}$/.test(value)) &&
    GENERATED.acceptsValue!(value),
};

const CIPHERTEXT_NAME =
  /\b(?:encrypted|sealed|wrapped|ciphertext)(?: (?:private|secret|api|access))?(?: \w+)?$/;
const MAX_CACHE_SIZE = 4096;
const constraintCache = new Map<string, ValueConstraint | undefined>();

/** Returns the constraint on a secret named `name`, or `undefined` if `name` names no secret. */
export function getValueConstraint(name: string): ValueConstraint | undefined {
  if (!constraintCache.has(name)) {
    if (constraintCache.size === MAX_CACHE_SIZE) constraintCache.clear();
    constraintCache.set(name, classifyName(name));
  }
  return constraintCache.get(name);
}

function classifyName(name: string): ValueConstraint | undefined {
  const words = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g)?.map((word) => word.toLowerCase()) ??
    [];
  if (words.some((word) => ERROR_WORDS.has(word))) return undefined;
  if (CIPHERTEXT_NAME.test(words.join(" "))) return undefined;
  while (words.length > 1 && VALUE_SUFFIXES.has(words[words.length - 1])) words.pop();
  for (let nounIndex = words.length - 1; nounIndex >= 0; nounIndex--) {
    const noun = SECRET_NOUNS.find((noun) =>
      words[nounIndex].endsWith(noun) || words[nounIndex].endsWith(`${noun}s`)
    );
    if (noun === undefined) {
      if (ATTRIBUTE_SUFFIXES.has(words[nounIndex])) return undefined;
      continue;
    }
    // `apikey` is treated as `api_key`.
    const qualifier = words[nounIndex].slice(0, words[nounIndex].lastIndexOf(noun)) ||
      (words[nounIndex - 1] ?? "");
    const constraint = getNounConstraint(noun, qualifier, words.slice(0, nounIndex + 1), name);
    return nounIndex === words.length - 1 || constraint === undefined
      ? constraint
      : tightenConstraint(constraint, name);
  }
}

/**
 * Returns a stricter constraint for a name with an unknown suffix: `password_admin` is a password,
 * but `password_strength` is not.
 */
function tightenConstraint(constraint: ValueConstraint, name: string): ValueConstraint | undefined {
  if (constraint === UNQUALIFIED_KEY || /\.[a-z]\w*$/.test(name)) return undefined;
  return constraint === PASSWORD ? QUALIFIED_PASSWORD : { ...RANDOM_TOKEN, type: constraint.type };
}

function getNounConstraint(noun: string, qualifier: string, words: string[], name: string) {
  const word = words[words.length - 1];
  switch (noun) {
    case "pass":
    case "pwd":
    case "pw":
      if (NON_PASSWORD_QUALIFIERS.has(qualifier)) return undefined;
      if (PASSWORD_QUALIFIERS.has(qualifier) || name.endsWith("_PWD") || name === "Pwd") {
        return PASSWORD;
      }
      return name === "PASS" || word !== noun && noun !== "pwd" ? undefined : LIKELY_PASSWORD;
    case "psk":
      return word === noun ? LIKELY_PASSWORD : undefined;
    case "secret":
    case "secrete":
      if (words.join("").endsWith("accesskeysecret")) return ALIYUN_SECRET;
      return NON_PASSWORD_QUALIFIERS.has(qualifier)
        ? undefined
        : word === "secrets"
        ? GENERATED
        : SECRET;
    case "token":
      if (NON_SECRET_TOKEN_QUALIFIERS.has(qualifier)) return undefined;
      if (qualifier === "client") return CLIENT_TOKEN;
      if (word === "tokens") return GENERATED;
      return SECRET_KEY_QUALIFIERS.has(qualifier) || name === name.toUpperCase()
        ? TOKEN
        : ANY_TOKEN;
    case "key":
      if (qualifier.endsWith("api")) return API_KEY;
      if (NON_SECRET_KEY_QUALIFIERS.has(qualifier)) return undefined;
      if (words.includes("secret") || qualifier === "secret" || qualifier === "private") {
        return SECRET;
      }
      if (SECRET_KEY_QUALIFIERS.has(qualifier)) return TOKEN;
      return qualifier === "" && name !== "KEY" || word === "keys" ? UNQUALIFIED_KEY : RANDOM_TOKEN;
    case "auth":
      return qualifier === "master" ? PASSWORD : name === "AUTH" ? LIKELY_PASSWORD : RANDOM_TOKEN;
    case "verifier":
      return qualifier === "oauth" || qualifier === "code" ? RANDOM_TOKEN : undefined;
    case "salt":
    case "pepper":
      return RANDOM_TOKEN;
    case "authorization":
    case "bearer":
    case "login":
      return GENERATED;
    case "cred":
    case "credential":
      return ANY_TOKEN;
    default:
      return NON_PASSWORD_QUALIFIERS.has(qualifier) ? undefined : PASSWORD;
  }
}
