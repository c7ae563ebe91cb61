import type { Span } from "../../../core/scan.ts";
import { combineSequence } from "../patterns.ts";
import { getMatchEnd } from "../text_offsets.ts";
import { SECRET_FIELD } from "../rules/secret_field.ts";
import type { Detector, Match, Rule } from "../types.ts";
import { ComplexityLevel } from "../values/complexity.ts";
import { matchSecretValue } from "../values/match_value.ts";
import { PASSWORD, TOKEN, type ValueConstraint } from "../values/constraints.ts";
import { isExpression, readValue } from "../values/read_value.ts";

export const CHINESE_NAME: Rule = {
  ...SECRET_FIELD,
  id: "secret.chinese-name",
  reportsDigitSequences: true,
  summary: { en: "Secret named in Chinese", zh: "中文表述中的密码或密钥" },
  examples: {
    flagged: [
      "数据库密码是«Kq<alnum:8>4»，别告诉别人",
      "把口令改成“«Kq<alnum:8>4»”",
      "账号密码：admin/«Kq<alnum:8>4»",
      "邮箱授权码 «<letters:16>»",
    ],
    clean: [
      "密码长度至少为8位",
      "密钥使用AES-256-GCM加密",
      "密码：${DB_PASSWORD}",
      "密码是bcrypt哈希",
      "见[授权码](https://fernwick.io/docs/<alnum:12>)",
    ],
  },
};

/** Up to eight Chinese characters that end in "is" or "set to", or only a colon or a space. */
const SEPARATOR = combineSequence(
  /(?:[（(][^\n()（）]{1,20}[)）])?(?:\\?["']|\*\*)?/y,
  /(?:[一-鿿]{0,8}?[是为為成]了?|[就都]?[用填]|[一-鿿]{0,4}(?= ?[:：=]))?/,
  / {0,4}(?:[:：=＝|](?:\*\*)?\s{0,8})?/,
);
/** The sentence is about the secret's length, storage or algorithm. */
const ATTRIBUTE_WORD =
  /不|长度|位数|算法|格式|规则|策略|类型|有效|过期|错误|加密|哈希|字段|文件|路径|名称|编号|版本|时间|指纹|次数|[使采]用/;
const USER_NAME = /[\w.@-]{2,40} ?[/／和] ?/y;
const KEY: ValueConstraint = { ...TOKEN, minLength: 10 };

export const CHINESE_NAME_DETECTOR: Detector = {
  keywords: "密码 密碼 密钥 密鑰 密匙 秘钥 秘鑰 秘匙 私钥 私鑰 口令 令牌 授权码 凭证 凭据".split(
    " ",
  ),
  detect(text, trigger, matches) {
    const match = findValue(text, trigger);
    if (match !== undefined) matches.push(match);
    return match?.end ?? trigger.end;
  },
};

function findValue(text: string, trigger: Span): Match | undefined {
  const start = getMatchEnd(SEPARATOR, text, trigger.end);
  const separatorPattern = text.slice(trigger.end, start);
  if (ATTRIBUTE_WORD.test(separatorPattern)) return undefined;
  const isPair = /[号號名户][/和及、与]?$/.test(
    text.slice(Math.max(0, trigger.start - 2), trigger.start),
  );
  const value = readValue(
    text,
    Math.max(start, isPair ? getMatchEnd(USER_NAME, text, start) : 0),
    "prose",
  );
  if (value === undefined || !value.isQuoted && isExpression(value.text)) return undefined;
  const isPassword = /[码碼令]$/.test(text.slice(trigger.start, trigger.end));
  const endsClause = /^(?:[\r\n，。；]|$)/.test(text.slice(value.end, value.end + 1));
  const isStated = /[是为為:：=]/.test(separatorPattern) && (value.isQuoted || endsClause);
  const isQuantity = /^\d+(?:[-~]\d+)?$/.test(value.text) &&
    /^ ?[位个次天年秒分]/.test(text.slice(value.end, value.end + 2));
  return isQuantity ? undefined : matchSecretValue(
    CHINESE_NAME,
    value,
    isPassword ? PASSWORD : KEY,
    isStated ? ComplexityLevel.plain : ComplexityLevel.mixed,
  );
}
