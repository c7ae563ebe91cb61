import type { Localized } from "../../../../core/localized.ts";
import type { Examples, Rule } from "../../types.ts";

/** A credential that is recognized by its format. Patterns are strings, compiled on first use. */
export interface Provider {
  id: string;
  /** The issuer of the credential. */
  name: string | Localized;
  /** Space-separated prefixes. */
  prefixes?: string;
  /** For a format without a prefix: space-separated strings, one of which every token contains. */
  markers?: string;
  /**
   * The minimum that must follow the prefix, or the whole format. Every quantifier must be bounded.
   */
  body: string;
  /** Extends the match after the body. Defaults to letters, digits, `_` and `-`. */
  tail?: string;
  /** An additional test of the prefix and body. */
  validate?(value: string): boolean;
  /** The pattern of the secret half of a key pair, which usually follows the id without a name. */
  pairedSecret?: string;
  /** If true, the id is not reported and only locates `pairedSecret`. */
  isPublic?: boolean;
  type?: keyof typeof KINDS;
  /** Defaults to 0.95. */
  confidence?: number;
  examples?: Examples;
}

export const ALNUM = "[A-Za-z\\d]";
export const HEX = "[\\da-fA-F]";
export const URL_SAFE = "[\\w-]";
export const BASE64 = "[A-Za-z\\d+/]";
export const UUID = `${HEX}{8}(?:-${HEX}{4}){3}-${HEX}{12}`;
export const BASE64_TAIL = "[\\w+/-]*={0,2}";
export const DOTTED_TAIL = "[\\w-]*(?:\\.[\\w-]+){0,8}={0,2}";

const KINDS = {
  api_key: { en: "key or token", zh: "密钥或令牌" },
  aliyun_access_key_id: { en: "AccessKey", zh: "访问密钥" },
  jwt: { en: "token", zh: "令牌" },
  password_hash: { en: "password hash", zh: "密码哈希" },
  private_key: { en: "private key", zh: "私钥" },
  webhook_url: { en: "webhook address", zh: "Webhook 地址" },
};

export function createProviderRule(
  { id, name, type = "api_key", confidence = 0.95 }: Provider,
): Rule {
  const { en, zh } = typeof name === "string" ? { en: name, zh: `${name} ` } : name;
  const summary = { en: `${en} ${KINDS[type].en}`, zh: zh + KINDS[type].zh };
  return { id, type, category: "credential", confidence, summary, matchesFormat: true };
}
