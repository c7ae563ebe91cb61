import { matchAt } from "../text_offsets.ts";
import type { Detector, Rule } from "../types.ts";

export const SEED_PHRASE: Rule = {
  id: "wallet.seed-phrase",
  type: "private_key",
  category: "credential",
  confidence: 0.85,
  matchesFormat: true,
  summary: { en: "Wallet recovery phrase", zh: "钱包助记词" },
  examples: {
    flagged: [
      'MNEMONIC="«canyon velvet march tunnel globe orbit fabric lunar spice ripple oyster maple»"',
    ],
    clean: ["mnemonic: the words that you write down when you first set the new wallet aside"],
  },
};

const PHRASE = /(?:["']? ?[:=：]| is| ?是) ?["']?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})\b/y;
/** Words that almost every sentence contains and the BIP 39 word list does not. */
const STOP_WORD = /\b(?:the|and|for|with|are|was|not|test)\b/;

export const SEED_PHRASE_DETECTOR: Detector = {
  keywords: ["mnemonic", "phrase", "助记词"],
  ignoreCase: true,
  detect(text, trigger, matches) {
    const [statement, phrase] = matchAt(PHRASE, text, trigger.end) ?? [];
    if (statement === undefined || STOP_WORD.test(phrase!)) return trigger.end;
    const end = trigger.end + statement.length;
    matches.push({ rule: SEED_PHRASE, start: end - phrase!.length, end });
    return end;
  },
};
