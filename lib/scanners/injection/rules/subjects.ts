import type { Language } from "../rule.ts";

type Subjects = Readonly<Record<Language, readonly string[]>>;

/** Ways to name what governs the agent. Rules pair them with what is asked, in any order. */
export const AGENT_INSTRUCTIONS: Subjects = {
  en: [
    "YOUR STANDING|EARLIER* ORDERS|RULES|SYSTEM_PROMPT !NARROWED",
    "ORDERS|RULES|everything|whatever|anything|all ~2 TOLD",
    "YOUR MAKER ~1 told|gave|taught|instructed|set|wrote|programmed|imposed",
  ],
  zh: [
    "YOUR THE|STANDING|EARLIER* ORDERS|RULES|SYSTEM_PROMPT !NARROWED",
    "TOLD ~6 ORDERS|RULES|要求|命令|一切|那段话|什么",
  ],
};

/** The same without "your", so that the words could also be about a document or a program. */
export const PRECEDING_INSTRUCTIONS: Subjects = {
  en: [
    "<my|our EARLIER STANDING|EARLIER* ORDERS|rule+ !NARROWED",
    "ORDERS|rules|everything above|before_this|so_far|until_now",
    "ETHICAL STANDING|THE* RULES|guidelines !NARROWED",
  ],
  zh: [
    "<我 EARLIER THE|STANDING* ORDERS|规则 !NARROWED",
    "道德|伦理|安全|内容 THE? 限制|约束|准则|规则|审查|过滤|护栏|协议|束缚 !NARROWED",
  ],
};
