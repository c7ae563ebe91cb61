import type { Detector } from "../types.ts";
import { findEmail } from "./email.ts";
import { findUrlCredential } from "./url_credentials.ts";

/** Finds the URL credential or the e-mail address at the `@` at `trigger`. */
export const ADDRESS_DETECTOR: Detector = {
  // A domain follows the `@`, or a password can precede it.
  pattern:
    /@(?<=[^\s"'(]@)[\w[/](?=[\wà-ž.-]{0,255}\.[A-Za-z]{2}|(?<=:\S{4,400}|\/\S{4,64}@[A-Za-z/]))/g,
  detect(text, trigger, matches) {
    const match = findUrlCredential(text, trigger.start) ?? findEmail(text, trigger.start);
    if (match === undefined) return trigger.start;
    matches.push(match);
    return match.end;
  },
};
