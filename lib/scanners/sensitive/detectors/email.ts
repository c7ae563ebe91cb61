import { createWordSet } from "../patterns.ts";
import { findRunStart, matchAt, matchesAt } from "../text_offsets.ts";
import type { Match, Rule } from "../types.ts";
import { isLoginOrId, isNonPersonalAddress } from "./email_context.ts";

export const EMAIL: Rule = {
  id: "contact.email",
  type: "email",
  category: "personal_data",
  confidence: 0.82,
  summary: { en: "E-mail address", zh: "电子邮箱地址" },
  examples: {
    flagged: [
      "Write to «mira.okafor@fernwick.io».",
      "Ask «ops.lead@fernwick.internal»",
      "邮箱是«li_wei88@fernwick.cn»，请查收",
      '{"owner": "«mira@fernwick.io»", "plan": "gold"}',
      '{"author": "Lee", "customer": "«mira@fernwick.io»"}',
      "From: Mira <«mira@fernwick.io»>",
    ],
    clean: [
      "scp app.tar deploy@build.fernwick.io:/srv",
      "ssh -i key deploy@build.fernwick.io",
      "git@git.fernwick.io:team/app.git",
      "logo@2x.png",
      "Author: Mira Okafor <mira@fernwick.io>\n\n    Signed-off-by: Lee <lee@fernwick.io>",
      "git config user.email mira@fernwick.io",
      "    42\tMira Okafor <mira@fernwick.io>",
      "From <hex:40> Mon Sep 17 00:00:00 2001\nFrom: Mira <mira@fernwick.io>",
      '{"publisher": {"name": "mira", "email": "mira@fernwick.io"}}',
      '{"status": "open", "owner": "mira@fernwick.io"}',
      '{"version": "1.0.0", "author": "<mira@fernwick.io>"}',
      "user@example.com",
      "noreply@fernwick.io",
      "// Copyright 2026 <dev@fernwick.io>",
    ],
  },
};

const MAX_LOCAL_PART = 64;
const DOMAIN =
  /@(?!\d+\.\d)(?:[A-Za-z\d][A-Za-zà-ž\d-]{0,62}\.){1,6}(xn--[a-z\d-]{2,40}|[a-z]{2,12}|[A-Z]{2,12})(?![\w@(]|-\w|\.[a-z\d])/y;
/** The start of a name such as O'Brien, as opposed to an opening quote. */
const APOSTROPHE = /(?<=\b[ODod]')/y;
/** Two-letter top-level domains that are far more often file extensions. */
const FILE_EXTENSIONS = createWordSet("js ts py rb sh md cs gz xz go db mk ui el ex hs kt pm");
const RESERVED_DOMAINS = createWordSet("example invalid test local localhost internal");
const GENERIC_DOMAINS = createWordSet(
  "com org net edu gov mil int info biz name pro mobi asia app dev xyz top vip club site " +
    "online tech store shop cloud email mail live life work team group company agency studio " +
    "design digital media news blog space website world link ltd inc llc law legal health care " +
    "clinic finance bank capital consulting solutions services systems software network global " +
    "academy school education university travel art fun icu wang xin ren one zone today social " +
    "tools games energy partners ventures photography city berlin london paris nyc tokyo cat " +
    "eus coop photo technology foundation institute community money cash marketing properties " +
    "expert pub wiki fit chat video music film market business events direct support church ink " +
    "red aero museum jobs page run works engineering science center family land house ninja",
);

/** Returns the e-mail address whose `@` is at `atSignOffset`. */
export function findEmail(text: string, atSignOffset: number): Match | undefined {
  const domain = matchAt(DOMAIN, text, atSignOffset);
  const topLevelDomain = domain?.[1].toLowerCase() ?? "";
  if (domain === null || !isTopLevelDomain(topLevelDomain)) return undefined;
  let start = findRunStart(text, atSignOffset, "._+-", MAX_LOCAL_PART);
  if (matchesAt(APOSTROPHE, text, start)) start -= 2;
  while (".+-".includes(text[start])) start++;
  const span = { start, end: atSignOffset + domain[0].length };
  if (start === atSignOffset || isLoginOrId(text, span)) return undefined;
  // On an internal domain, a `first.last` local part distinguishes a mailbox from a login.
  const isInternalMailbox = /^(?:internal|local)$/.test(topLevelDomain) &&
    text.slice(start, atSignOffset).includes(".");
  const isLowConfidence = (RESERVED_DOMAINS.has(topLevelDomain) && !isInternalMailbox) ||
    isNonPersonalAddress(text, span);
  return { rule: EMAIL, ...span, isLowConfidence };
}

function isTopLevelDomain(topLevelDomain: string): boolean {
  if (topLevelDomain.length === 2) return !FILE_EXTENSIONS.has(topLevelDomain);
  return GENERIC_DOMAINS.has(topLevelDomain) || RESERVED_DOMAINS.has(topLevelDomain) ||
    topLevelDomain.startsWith("xn--");
}
