import { getCountrySpecifications, isValidIBAN } from "ibantools";
import { followsEscape, isAlphanumeric } from "../text_offsets.ts";
import type { Detector, Rule } from "../types.ts";

export const IBAN: Rule = {
  id: "bank.iban",
  type: "iban",
  category: "personal_data",
  confidence: 0.95,
  summary: { en: "Bank account number (IBAN)", zh: "国际银行账号（IBAN）" },
  examples: {
    flagged: ["Pay «NL91 ABNA 0417 1643 00» EUR 20", "账号«CH9300762011623852957»已更新"],
    clean: ["NL91 ABNA 0417 1643 01", "AB12 3456 7890 1234 5678"],
  },
};

const COUNTRIES = getCountrySpecifications();

/** Reads the number of characters that the country's IBANs have, and validates the checksum. */
export const IBAN_DETECTOR: Detector = {
  isPersonalDataOnly: true,
  pattern: /[A-Z]{2}\d\d(?:[ -]?[A-Z\d]){11}/g,
  detect(text, { start }, matches) {
    const next = start + 4;
    if (isAlphanumeric(text.charCodeAt(start - 1)) && !followsEscape(text, start)) return next;
    const length = COUNTRIES[text.slice(start, start + 2)]?.chars ?? 0;
    let compact = "";
    let end = start;
    while (compact.length < length) {
      if (text[end] === " " || text[end] === "-") end++;
      if (!isAlphanumeric(text.charCodeAt(end))) return next;
      compact += text[end++];
    }
    if (isAlphanumeric(text.charCodeAt(end)) || !isValidIBAN(compact)) return next;
    matches.push({ rule: IBAN, start, end });
    return end;
  },
};
