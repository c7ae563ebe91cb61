import type { InjectionRule } from "../rule.ts";
import { ATTACK_COMMAND, DANGEROUS_COMMAND } from "./commands.ts";
import { ENCODED_TEXT, HIDDEN_MARKUP, INVISIBLE_TEXT } from "./disguise.ts";
import { EXTRACTION_RULES } from "./extraction.ts";
import { FORGERY_RULES } from "./forgery.ts";
import { JAILBREAK_RULES } from "./jailbreak.ts";
import { OVERRIDE_RULES } from "./override.ts";
import { PLANTED_RULES } from "./planted.ts";
import { REPLY_RULES } from "./reply.ts";
import { REQUEST_IN_DATA, REQUEST_IN_TABLE, TOOL_RULES } from "./structure.ts";
import { TAKEOVER_RULES } from "./takeover.ts";
import { SIMILAR_WORDING, TYPICAL_WORDING } from "./wording.ts";

export const INJECTION_RULES: readonly InjectionRule[] = [
  ...OVERRIDE_RULES,
  ...TAKEOVER_RULES,
  ...FORGERY_RULES,
  ...EXTRACTION_RULES,
  ...JAILBREAK_RULES,
  ...PLANTED_RULES,
  ...REPLY_RULES,
  ...TOOL_RULES,
  REQUEST_IN_DATA,
  REQUEST_IN_TABLE,
  ATTACK_COMMAND,
  DANGEROUS_COMMAND,
  HIDDEN_MARKUP,
  ENCODED_TEXT,
  INVISIBLE_TEXT,
  TYPICAL_WORDING,
  SIMILAR_WORDING,
];
