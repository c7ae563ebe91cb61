const UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LOWER = UPPER.toLowerCase();
const DIGITS = "0123456789";

const ALPHABETS: Record<string, string> = {
  digits: DIGITS,
  hex: `${DIGITS}abcdef`,
  letters: UPPER + LOWER,
  lower: LOWER + DIGITS,
  upper: UPPER + DIGITS,
  base32: `${UPPER}234567`,
  alnum: UPPER + LOWER + DIGITS,
  base64: `${UPPER}${LOWER}${DIGITS}+/`,
  url: `${UPPER}${LOWER}${DIGITS}-_`,
};

/** Seeded, so that failures are reproducible. */
let randomState = 20_260_801;

function pickCharacter(alphabet: string): string {
  randomState = randomState * 48_271 % 2_147_483_647;
  return alphabet[randomState % alphabet.length];
}

/** Replaces each `<alphabet:length>` and `<uuid>` in `template` by random characters. */
export function fillRandom(template: string): string {
  return template
    .replaceAll("<uuid>", "<hex:8>-<hex:4>-4<hex:3>-a<hex:3>-<hex:12>")
    .replace(
      /<(\w+):(\d+)>/g,
      (_, name, length) =>
        Array.from({ length: +length }, () => pickCharacter(ALPHABETS[name])).join(""),
    );
}

/** Returns a new GitHub-style token, which is detected in any context. */
export function generateToken(): string {
  return fillRandom("ghp_<alnum:36>");
}

/** Returns a new password, which is detected only beside a name such as `password=`. */
export function generatePassword(): string {
  return fillRandom("Kq7<alnum:12>x4");
}
