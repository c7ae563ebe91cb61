import { decodeBase64 } from "../../values/base64.ts";
import { isRandomText } from "../../values/randomness.ts";
import { ALNUM, BASE64, BASE64_TAIL, type Provider, URL_SAFE } from "./provider.ts";

/** The remaining lines of a key body, after raw or escaped line breaks. */
const KEY_LINES = `${BASE64}*(?:(?:\\s|\\\\[nr]){1,16}${BASE64}{20}${BASE64}*){0,200}={0,2}`;

/** Formats that belong to no single provider. */
export const GENERIC: Provider[] = [
  {
    id: "jwt.token",
    name: "JWT",
    prefixes: "eyJ eyAi ewo ew0K",
    body: `(?<!${URL_SAFE}{32})${URL_SAFE}{12,4096}={0,2}\\.(?:${URL_SAFE}{2}|\\.${URL_SAFE}{8})`,
    tail: "[\\w-]*={0,2}(?:\\.[\\w-]+={0,2}){0,3}",
    validate: (value) => /^\{[^]*"alg"\s*:\s*"[^]*\}\s*$/.test(decodeBase64(value.split(".")[0])),
    type: "jwt",
    confidence: 0.94,
    examples: {
      flagged: ["eyJhbGciOiJIUzI1NiJ9.eyJ<url:60>.<url:43>"],
      clean: ["settings.database.hostname", "eyJuYW1lIjoiYXBwIn0.<url:40>.<url:20>"],
    },
  },
  {
    id: "paseto.token",
    name: "PASETO",
    prefixes: "v2.local. v3.local. v4.local. v2.public. v3.public. v4.public.",
    body: `${URL_SAFE}{60}`,
    examples: { flagged: ["v4.local.<url:120>"], clean: ["v2.public.routes"] },
  },
  {
    id: "private-key.body",
    name: { en: "Headerless", zh: "无文件头的" },
    prefixes: "MII MIG MHcCAQEE MHQCAQEE MC4CAQAw b3BlbnNzaC1rZXktdjE",
    body: `${BASE64}{40}`,
    tail: KEY_LINES,
    // A private key's DER sequence opens with a version number; a certificate's or public key's
    // opens with another sequence.
    validate: (value) => !/^MI[IG]/.test(value) || /^MII...IBA[AD]|^MIG.AgE[AB]/.test(value),
    type: "private_key",
    examples: {
      flagged: ["MIIEvQIBADANBgkqhkiG9w0BAQEFAASC<base64:32>\n<base64:64>"],
      clean: ["MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A<alnum:64>"],
    },
  },
  {
    id: "private-key.encoded",
    name: { en: "Base64-encoded", zh: "Base64 编码的" },
    prefixes: "LS0tLS1CRUdJTi",
    body: `${BASE64}{66}`,
    tail: BASE64_TAIL,
    validate: (value) => decodeBase64(value).includes("PRIVATE KEY"),
    type: "private_key",
    examples: {
      flagged: ["LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0t<base64:200>"],
      clean: ["LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t<alnum:200>"],
    },
  },
  {
    id: "docker.config",
    name: { en: "Encoded Docker login", zh: "编码后的 Docker 登录" },
    prefixes: "eyJhdXRocyI6 ewoJImF1dGhzIjog ewogICJhdXRocyI6",
    body: `${BASE64}{40}`,
    tail: BASE64_TAIL,
    examples: {
      flagged: [".dockerconfigjson: «eyJhdXRocyI6<base64:90>»"],
      clean: ["eyJhdXRocyI6e319"],
    },
  },
  {
    id: "file.shadow",
    name: { en: "Shadow or htpasswd", zh: "shadow 或 htpasswd 文件的" },
    prefixes: "$1$ $5$ $6$ $y$ $apr1$ $2a$ $2b$ $2y$",
    body: "(?<=(?:^|\\s|\\\\n)[a-z][\\w.-]{0,31}:\\$\\w{1,4}\\$)[\\w./$=]{28}",
    tail: "[\\w./$]*",
    type: "password_hash",
    examples: {
      flagged: ["root:«$6$<alnum:16>$<alnum:86>»:19800:0:99999:7:::"],
      clean: ['"hash": "$2b$12$<alnum:53>"'],
    },
  },
  {
    id: "file.password-hash",
    name: { en: "Stored", zh: "存储的" },
    prefixes: "$1$ $5$ $6$ $2a$ $2b$ $2y$ $P$ $argon2id$ $argon2i$ pbkdf2_sha256$ {SSHA} {SHA}",
    // A field that is named as a hash is expected to hold one.
    body:
      "(?<!(?:[Hh]ash|HASH|digest|encrypted).{0,40})(?:v=19\\$m=\\d{1,9},t=\\d{1,3},p=\\d{1,3}\\$)?[\\w./$=+]{28}",
    tail: "[\\w./$=+]*",
    type: "password_hash",
    examples: {
      flagged: ["VALUES (1,'ci','«$2a$10$<alnum:53>»');"],
      clean: ["hashed_password = '$2a$10$<alnum:53>'"],
    },
  },
  {
    id: "token.prefixed",
    name: { en: "Prefixed", zh: "带前缀的" },
    markers: "_ -",
    body: "(?!pk_|pub|cs_|\\w{0,12}(?:cache|public|page))(?:[a-z][a-z\\d]{0,11}[_-]){0,2}" +
      "(?:sk|pat|api|apikey|key|token|secret|live)[_-](?:(?:live|test|prod|v\\d)[_-])?" +
      `${ALNUM}{24,128}(?![A-Za-z\\d]|\\.[a-z])`,
    // Lower-case hex after a word is as often a digest, except after `sk`.
    validate: (value) =>
      isRandomText(value.slice(-24)) && /[A-Z]|(?:^|_)(?:sk|live)_|[g-z].{0,23}$/.test(value),
    confidence: 0.85,
    examples: {
      flagged: ["acme_sk_<alnum:32>", "sk_<hex:48>", "zed_live_<alnum:40>"],
      clean: ["cus_<alnum:24>", "pk_live_<alnum:32>", "cache_key_<hex:32>", "api-<hex:40>"],
    },
  },
];
