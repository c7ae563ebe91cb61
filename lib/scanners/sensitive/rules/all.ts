import { CHINESE_NAME } from "../detectors/chinese.ts";
import { COLUMN } from "../detectors/tables.ts";
import { EMAIL } from "../detectors/email.ts";
import { IBAN } from "../detectors/iban.ts";
import { KUBERNETES_SECRET } from "../detectors/kubernetes.ts";
import { PRIVATE_KEY } from "../detectors/private_keys.ts";
import { SEED_PHRASE } from "../detectors/seed_phrases.ts";
import { URL_CREDENTIAL } from "../detectors/url_credentials.ts";
import type { Rule } from "../types.ts";
import * as authentication from "./authentication.ts";
import { COMMAND_RULES } from "./commands.ts";
import { NAMED_AFTER, NAMED_VALUE_RULES } from "./named_values.ts";
import { INTERNATIONAL_PHONE, NUMBER_RULES } from "./numbers.ts";
import { PROVIDERS } from "./providers/all.ts";
import { createProviderRule } from "./providers/provider.ts";
import {
  BESIDE_PROVIDER,
  CLIENT_ARGUMENT,
  NEAR_NAME,
  SESSION,
  SHORT_NAME,
} from "./random_values.ts";

/** Every built-in rule, for the rule reference and the tests. */
export const SENSITIVE_RULES: Rule[] = [
  ...PROVIDERS.map((provider) => ({
    ...createProviderRule(provider),
    examples: provider.examples,
  })),
  PRIVATE_KEY,
  SEED_PHRASE,
  URL_CREDENTIAL,
  SHORT_NAME,
  SESSION,
  BESIDE_PROVIDER,
  CLIENT_ARGUMENT,
  NEAR_NAME,
  COLUMN,
  KUBERNETES_SECRET,
  ...Object.values(authentication),
  ...NAMED_VALUE_RULES,
  NAMED_AFTER,
  CHINESE_NAME,
  ...COMMAND_RULES,
  EMAIL,
  ...NUMBER_RULES,
  INTERNATIONAL_PHONE,
  IBAN,
];
