import { isRandomText } from "./randomness.ts";

const SAMPLE_MARKER =
  /[xX]{5}|0{12}|EXAMPLE|[Ee]xample|[Pp]laceholder|your[_-]|YOUR[_-]|[_-](?:here|HERE)(?![A-Za-z\d])|REPLACE|REDACTED/;
const MIN_REPETITIVE_LENGTH = 16;

/**
 * Returns true if `value` has a sample marker such as `EXAMPLE`, or is mostly repeated characters.
 */
export function isSampleToken(value: string): boolean {
  return SAMPLE_MARKER.test(value) ||
    value.length >= MIN_REPETITIVE_LENGTH &&
      value.replace(/(..?)\1{3,}|[\W_]/g, "").length < value.length / 3;
}

/** Words joined by separators, such as `e2e-signing-secret`. */
const SLUG = /^[a-z][a-z\d]{0,13}(?:[_.-][a-z\d]{1,14}){1,11}$/i;
const TEST_WORD =
  /(?:^|[_.-])(?:test(?:ing)?|e2e|ci|dev|local(?:host)?|demo|fake|mock|stub|unused|insecure)(?:[_.-]|$)/i;

/** Returns true if `value` says that it is for tests or local development. */
export function isTestValue(value: string): boolean {
  if (/^test\d{1,6}$/i.test(value)) return true;
  return SLUG.test(value) && TEST_WORD.test(value) &&
    value.split(/[_.-]/).every((word) =>
      /^(?:[a-z]+\d?|e2e|k8s|\d{1,3})$/i.test(word) && !isRandomText(word)
    );
}

/** Returns true if `value` is only ascending, descending or identical digits, such as `123456`. */
export function isDigitSequence(value: string): boolean {
  return "01234567890".includes(value) || "09876543210".includes(value) || /^(\d)\1+$/.test(value);
}

/** The output of AWS KMS, OpenSSL, age, Ansible Vault, dotenvx, Pulumi, Jenkins and Sealed Secrets. */
const CIPHERTEXT =
  /^(?:AQICAH|AQECAH|U2FsdGVkX1|YWdlLWVuY3J5cHRpb24|\$ANSIBLE_VAULT|encrypted:|v1:[\w+/]{16}:|\{AQAAAB|Ag[A-D][A-Za-z\d+/]{340})/;

/** Returns true if `value` is an encrypted secret, which is safe to publish. */
export function isCiphertext(value: string): boolean {
  return CIPHERTEXT.test(value);
}

const FIXTURE_WORD =
  /p[a@4][s$5]{2}(?:w[o0]rd|wd|phrase)?|s[e3]cr[e3]t|test(?:ing)?|admin|hunter|qwerty|letmein|welcome|hello|world|token|key|api|jwt|user|root|super|secure|strong|weak|valid|invalid|wrong(?:ly)?|correct|horse|battery|staple|demo|dummy|local|dev|new|old|foo|bar|baz|abc(?:def?g?h?)?|xyz|my|very|some|other/gi;

/** Returns true if `value` consists of stock words, with at most a short or sequential number. */
export function isFixtureValue(value: string): boolean {
  if (value.length > 64) return false;
  const rest = value.replace(FIXTURE_WORD, "").replace(/[^\p{L}\d]/gu, "");
  return /^\d{0,4}$/.test(rest) || isDigitSequence(rest);
}
