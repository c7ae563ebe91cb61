import { getMatchEnd, matchAt, matchesAt } from "../text_offsets.ts";
import { SECRET_FIELD } from "../rules/secret_field.ts";
import type { Match, Rule } from "../types.ts";
import { ComplexityLevel } from "../values/complexity.ts";
import { matchSecretValue } from "../values/match_value.ts";
import { GENERATED, type ValueConstraint } from "../values/constraints.ts";

export const URL_CREDENTIAL: Rule = {
  ...SECRET_FIELD,
  id: "url.credentials",
  confidence: 0.9,
  summary: { en: "Password in a URL or connection string", zh: "URL 或连接串中的密码" },
  examples: {
    flagged: [
      "postgres://app:«Kq<alnum:8>4»@localhost/db",
      "mongodb+srv://app:«Kq@<alnum:8>4»@cluster0.fernwick.io/db",
      "http://app:«Kq%21<alnum:8>4»@10.1.1.1:3128",
      "redis://:«Kq<alnum:8>4»@cache:6379",
      "https://«<hex:40>»@git.fernwick.io/app.git",
      "app:«Kq<alnum:8>4»@tcp(db:3306)/shop",
      "sqlplus app/«Kq<alnum:8>4»@orcl",
    ],
    clean: [
      "postgres://app:${DB_PASSWORD}@localhost/db",
      "mysql://user:password@localhost/db",
      "http://localhost:4873/@scope/name@1.2.3",
      "ssh://git@git.fernwick.io:22/app.git",
      "node:20-alpine3@sha256:<hex:64>",
    ],
  },
};

const RUN_BEFORE = /(?<=([\w.~!$%^&*()+=:;,?#@/{}[\]<>|-]{0,400}))/y;
const URL_PASSWORD: ValueConstraint = { complexity: ComplexityLevel.plain, minLength: 4 };
/** The rest of a password that itself holds an `@`. */
const PASSWORD_REST = /(?:@[\w!$%^&*+=.#~-]{0,64}(?=@[\w[])){0,4}/y;
/** The loopback address, or a host name without a domain, such as that of a container. */
const LOCAL_HOST = /@(?:127\.0\.0\.1|[\w-]+)(?![\w.-])/y;
const DRIVER_HOST = /@(?:tcp|unix)\(|@[\w.-]{1,120}:\d{2,5}(?!\w)/y;

/** Returns the password or token that ends at the `@` at `atSignOffset`. */
export function findUrlCredential(
  text: string,
  atSignOffset: number,
): Match | undefined {
  const run = matchAt(RUN_BEFORE, text, atSignOffset)![1];
  const scheme = run.lastIndexOf("://");
  if (scheme < 0) return findWithoutScheme(text, run, atSignOffset);
  const start = atSignOffset - run.length + scheme + 3;
  const userInfo = text.slice(start, atSignOffset);
  const colon = userInfo.indexOf(":");
  const user = colon < 0 ? userInfo : userInfo.slice(0, colon);
  const password = userInfo.slice(user.length + 1);
  // A slash in the user name, or a port and a slash after it, means that the `@` is in the path.
  if (/[/?#[]/.test(user) || /^(?:\d{1,5}|\$\{?\w+\}?)[/?,;]/.test(password)) return undefined;
  if (password === "" || password === "x-oauth-basic") {
    // A Sentry DSN's key is public by design.
    if (matchesAt(/@[\w.-]{0,80}sentry/y, text, atSignOffset)) return undefined;
    return matchSecretValue(URL_CREDENTIAL, { start, end: atSignOffset, text: user }, GENERATED);
  }
  const match = matchPasswordAt(text, start + colon + 1, atSignOffset, ComplexityLevel.plain);
  const isLocalDefault = password === user && matchesAt(LOCAL_HOST, text, atSignOffset);
  return match && isLocalDefault ? { ...match, isLowConfidence: true } : match;
}

function findWithoutScheme(text: string, run: string, atSignOffset: number): Match | undefined {
  const isOracle = run.includes("/") &&
    /(?:sqlplus|expdp|impdp|oracle:thin:).{0,80}$/.test(
      text.slice(Math.max(0, atSignOffset - 100), atSignOffset),
    );
  if (!isOracle && !(run.includes(":") && matchAt(DRIVER_HOST, text, atSignOffset))) {
    return undefined;
  }
  const user = (isOracle ? /\w\// : /(?:^|[=(])(?!mailto|sip)[\w.-]+:/).exec(run);
  if (user === null) return undefined;
  return matchPasswordAt(
    text,
    atSignOffset - run.length + user.index + user[0].length,
    atSignOffset,
    ComplexityLevel.mixed,
  );
}

function matchPasswordAt(
  text: string,
  start: number,
  atSignOffset: number,
  minComplexity: ComplexityLevel,
): Match | undefined {
  const end = getMatchEnd(PASSWORD_REST, text, atSignOffset);
  return matchSecretValue(
    URL_CREDENTIAL,
    { start, end, text: text.slice(start, end) },
    URL_PASSWORD,
    minComplexity,
  );
}
