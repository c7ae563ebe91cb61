import { combineAlternatives, combineSequence } from "../patterns.ts";
import type { Rule } from "../types.ts";

export interface NumberRule extends Rule {
  /** Matches each notation of the number. */
  pattern: RegExp;
  /** Matches a label that identifies the number, within `LABEL_DISTANCE` before it. */
  label: RegExp;
  /** Returns true if `number` is valid for this rule. */
  validate(number: { rawText: string; digits: string; isLabelled: boolean }): boolean;
  /** Matches the digits of sample numbers and of numbers that belong to no person. */
  samples?: RegExp;
}

const PERSONAL = { category: "personal_data" } as const;

/** The maximum distance between the start of a label and its number. */
export const LABEL_DISTANCE = 48;

export const PHONE_LABEL = combineAlternatives(
  /phone|mobile|cell|\btel\b|\bfax|whatsapp|\bsms|landline|\b(?:my|his|her|their) (?:\w+ ){0,2}number/i,
  /(?:\bcall|\bring|\btext (?:me|him|her)|\breach|contact|\bdial)\D{0,32}$/,
  /电话|電話|手机|手機|联系|座机|传真|致电|拨打/,
);

/** Visa, Mastercard, Amex, Diners, JCB, UnionPay, Discover, Maestro and Mir. */
const CARD_NETWORKS =
  /^(?:4\d{15}|(?:5[0-8]|2[2-7]|35|6[03-7]|81)\d{14}|62\d{14,17}|3[47]\d{13}|3(?:0[0-5]|[689]\d)\d{11})$/;

function hasLuhnChecksum(digits: string): boolean {
  let sum = 0;
  for (let index = 0; index < digits.length; index++) {
    const digit = Number(digits[digits.length - 1 - index]);
    sum += index % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0);
  }
  return sum % 10 === 0;
}

/** ISO 7064 MOD 11-2, in which `X` is ten. */
function hasMod11Checksum(rawText: string): boolean {
  let sum = 0;
  for (const character of rawText) sum = (sum * 2 + Math.min(parseInt(character, 36), 10)) % 11;
  return sum === 1;
}

function isDate(digits: string): boolean {
  const [year, month, day] = [digits.slice(0, 4), digits.slice(4, 6), digits.slice(6)].map(Number);
  return month >= 1 && month <= 12 &&
    new Date(Date.UTC(year, month - 1, day)).getUTCDate() === day;
}

export const NUMBER_RULES: NumberRule[] = [
  {
    ...PERSONAL,
    id: "identity.cn-resident",
    type: "cn_id",
    confidence: 0.93,
    summary: { en: "Chinese resident ID number", zh: "居民身份证号码" },
    pattern:
      /(?:1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5]|71|8[1-3])\d{4}(?: ?(?:19|20)\d{6} ?\d{3}[\dXx]|\d{9})/g,
    label: /身份|证件|证号|id.?(?:card|no|num)|resident|national|identity|sfz/i,
    validate: ({ rawText, digits, isLabelled }) =>
      digits.length === 15
        ? isLabelled && isDate(`19${digits.slice(6, 12)}`)
        : isDate(digits.slice(6, 14)) && hasMod11Checksum(rawText.replaceAll(" ", "")),
    examples: {
      flagged: ["身份证号«11010519491231002X»已登记"],
      clean: ["110105194912310021", "110105194913310021"],
    },
  },
  {
    ...PERSONAL,
    id: "bank.card",
    type: "credit_card",
    confidence: 0.92,
    summary: { en: "Payment card number", zh: "银行卡号" },
    pattern: combineAlternatives(
      /\d{13,19}/g,
      combineSequence(
        /(?<!(?<![\d-])\d{4} )\d{4}[ -]/,
        /(?:\d{4}[ -]){2}(?:\d{4}(?:[ -]\d{3}(?![\d/])|(?![ -]\d{4}\b))|\d{1,3})|\d{6}[ -]\d{4,5}/,
      ),
    ),
    label: /card|credit|debit|visa|amex|union.?pay|\bpan\b|\bcc|卡|银联/i,
    validate: ({ rawText, digits, isLabelled }) => {
      if (!hasLuhnChecksum(digits) || /^(\d)\1+$/.test(digits)) return false;
      const isGrouped = rawText !== digits;
      return isLabelled && digits[0] !== "0" || CARD_NETWORKS.test(digits) &&
          (isGrouped || !/^(?:2[3-7]|5[06-8]|6[346]|81)/.test(digits) || digits.startsWith("5019"));
    },
    examples: {
      flagged: ["paid with «4539 1488 0343 6467» 12/29", "卡号«6212345678901234569»"],
      clean: ["4539 1488 0343 6468", "trace_id: 4539148803436467", "0.4539148803436467"],
    },
  },
  {
    ...PERSONAL,
    id: "identity.us-ssn",
    type: "us_ssn",
    confidence: 0.8,
    summary: { en: "US Social Security number", zh: "美国社会安全号码" },
    pattern: /(?<!\d )\d{3} \d\d \d{4}(?! \d)|\d{3}([.-]?)\d\d\1\d{4}/g,
    label: /ssn|social|\bss ?#|tax.?(?:payer|id)|社会安全|社保/i,
    validate: ({ rawText, digits, isLabelled }) =>
      (isLabelled || rawText !== digits) && !/^(?:000|666|9|...00)|0000$/.test(digits),
    samples: /^(?:123456789|078051120|219099999|(\d)\1+)$/,
    examples: {
      flagged: ["«536-22-8145»", "ssn=«536228145»"],
      clean: ["536228145", "000-22-8145"],
    },
  },
  {
    ...PERSONAL,
    id: "phone.cn-mobile",
    type: "phone_cn",
    confidence: 0.78,
    summary: { en: "Chinese mobile number", zh: "中国大陆手机号码" },
    pattern:
      /(?:(?:\+|00)?86[ -]?|\(\+?86\) ?)?1(?:[38]\d|4[5-9]|[59][0-35-9]|6[2567]|7[0-8])(?:([ -]?)\d{4}\1\d{4}|[ -]\d{8})/g,
    label: PHONE_LABEL,
    validate: ({ rawText, isLabelled }) => isLabelled || !/^861\d{10}$|0{6}$/.test(rawText),
    examples: {
      flagged: ["call «13800138000» for the latest", "手机«+86 139 1234 5678»。"],
      clean: ["订单号：13912345678", "size: 13912345678 bytes", "1735689600000"],
    },
  },
  {
    ...PERSONAL,
    id: "phone.us",
    type: "phone",
    confidence: 0.75,
    summary: { en: "North American phone number", zh: "北美电话号码" },
    pattern: /(?:\+?1[ .-]?)?(?:\([2-9]\d\d\) ?\d{3}[ .-]?|[2-9]\d\d([ .-]?)\d{3}\1)\d{4}/g,
    label: PHONE_LABEL,
    validate: ({ rawText, digits, isLabelled }) =>
      isLabelled || /^\+.*\D|[(.-]/.test(rawText) && /[2-9](?!00)[0-8]\d[2-9]\d{6}$/.test(digits),
    samples: /^1?(?:8(?:00|33|44|55|66|77|88)\d{7}|(\d)\1+)$/,
    examples: {
      flagged: ["«(415) 555-0132»", '"phone": "«4155550132»"'],
      clean: ["4155550132", "256 512 1024", "1-800-555-0132"],
    },
  },
  {
    ...PERSONAL,
    id: "phone.national",
    type: "phone",
    confidence: 0.7,
    summary: { en: "Phone number", zh: "电话号码" },
    pattern:
      /\(?0(?:[1-9](?:[ ().-]{0,2}\d){7,10}|0[1-9](?:[ ().-]{0,2}\d){8,13})(?![.-]?\d|[A-Za-z])/g,
    label: PHONE_LABEL,
    validate: ({ rawText, isLabelled }) =>
      isLabelled &&
      !/^\d\d[.-]\d\d[.-]\d{4}/.test(rawText),
    examples: {
      flagged: ["座机：«0571-88886123»", "Tel. «020 7946 0958»"],
      clean: ["part 0571-88886123", "call on 01-02-2026 10"],
    },
  },
];

export const INTERNATIONAL_PHONE: Rule = {
  ...PERSONAL,
  id: "phone.international",
  type: "phone",
  confidence: 0.76,
  summary: { en: "International phone number", zh: "国际电话号码" },
  examples: {
    flagged: ["«+44 20 7946 0958»", "«+33 (0)1 44 55 66 77» 2026", "to=«+819012345678»"],
    clean: ["2026-08-01 10:00:00 +0800 12345", "x = y +1234567890"],
  },
};
