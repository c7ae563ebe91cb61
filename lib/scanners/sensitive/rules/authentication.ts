import type { Rule } from "../types.ts";
import { SECRET_FIELD } from "./secret_field.ts";

export const BEARER: Rule = {
  id: "http.bearer",
  type: "bearer_token",
  category: "credential",
  confidence: 0.92,
  summary: { en: "Bearer token", zh: "Bearer 令牌" },
  examples: {
    flagged: ['curl -H "Authorization: Bearer «<alnum:32>»"'],
    clean: ["Authorization: Bearer $TOKEN", "Bearer authentication is required"],
  },
};

export const AUTHORIZATION: Rule = {
  ...SECRET_FIELD,
  id: "http.authorization",
  confidence: 0.9,
  summary: { en: "Credential in an Authorization header", zh: "Authorization 请求头中的凭据" },
  examples: {
    flagged: [
      'if header != "Basic «Y2k6cGx1bS00NA==»" {',
      "Authorization: Basic «Y2k6cGx1bS00NA==»",
      '"Authorization": "Token «<hex:40>»"',
    ],
    clean: ["Authorization: Basic <credentials>", "Authorization: Basic dXNlcjpwYXNz"],
  },
};

export const COOKIE: Rule = {
  ...SECRET_FIELD,
  id: "http.cookie",
  confidence: 0.85,
  summary: { en: "Session cookie", zh: "会话 Cookie" },
  examples: {
    flagged: ["Cookie: theme=dark; sessionid=«<lower:32>»; lang=en"],
    clean: ["Cookie: theme=dark; _ga=GA1.2.<digits:9>.<digits:10>", "Set-Cookie: sid=; Max-Age=0"],
  },
};

export const SIGNED_URL: Rule = {
  ...SECRET_FIELD,
  id: "http.signed-url",
  summary: { en: "Signature that grants access to a URL", zh: "可访问资源的 URL 签名" },
  examples: {
    flagged: ["https://acme.blob.core.windows.net/a?sv=2024-11-04&sp=r&sig=«<alnum:43>%3D»"],
    clean: ["https://acme.blob.core.windows.net/a?sv=2024-11-04&sig=<signature>"],
  },
};

export const SQL_ACCOUNT: Rule = {
  ...SECRET_FIELD,
  id: "sql.identified-by",
  confidence: 0.85,
  summary: { en: "Password in an SQL statement", zh: "SQL 语句中的密码" },
  examples: {
    flagged: ["CREATE USER 'app'@'%' IDENTIFIED BY '«Kq<alnum:8>4»';"],
    clean: ["CREATE USER app IDENTIFIED BY 'password';", 'A node is identified by "host1".'],
  },
};

export const LOGIN_PAIR: Rule = {
  ...SECRET_FIELD,
  id: "secret.login-pair",
  confidence: 0.8,
  summary: { en: "Password beside a user name", zh: "与用户名一起给出的密码" },
  examples: {
    flagged: ['get(url, auth=("ci", "«Kq<alnum:8>4»"))', "login with admin / «Kq<alnum:8>4»"],
    clean: ['get(url, auth=("user", "pass"))', "login: see docs/setup2"],
  },
};
