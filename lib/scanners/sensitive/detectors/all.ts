import type { Detector } from "../types.ts";
import { ADDRESS_DETECTOR } from "./addresses.ts";
import { BASIC_CREDENTIAL_DETECTOR, SQL_PASSWORD_DETECTOR } from "./authentication.ts";
import { CHINESE_NAME_DETECTOR } from "./chinese.ts";
import { COMMAND_DETECTOR } from "./commands.ts";
import { IBAN_DETECTOR } from "./iban.ts";
import { INTERNATIONAL_PHONE_DETECTOR } from "./international_phones.ts";
import { KUBERNETES_DETECTOR } from "./kubernetes.ts";
import { NAMED_VALUE_DETECTOR } from "./named_values.ts";
import { NUMBER_DETECTOR } from "./numbers.ts";
import { PRIVATE_KEY_DETECTOR } from "./private_keys.ts";
import { RANDOM_VALUE_DETECTOR } from "./random_values.ts";
import { SEED_PHRASE_DETECTOR } from "./seed_phrases.ts";
import { TABLE_DETECTOR } from "./tables.ts";
import { PREFIXED_TOKEN_DETECTOR } from "./tokens.ts";

export const DETECTORS: Detector[] = [
  PRIVATE_KEY_DETECTOR,
  PREFIXED_TOKEN_DETECTOR,
  RANDOM_VALUE_DETECTOR,
  SEED_PHRASE_DETECTOR,
  SQL_PASSWORD_DETECTOR,
  BASIC_CREDENTIAL_DETECTOR,
  NAMED_VALUE_DETECTOR,
  CHINESE_NAME_DETECTOR,
  TABLE_DETECTOR,
  KUBERNETES_DETECTOR,
  COMMAND_DETECTOR,
  ADDRESS_DETECTOR,
  INTERNATIONAL_PHONE_DETECTOR,
  IBAN_DETECTOR,
  NUMBER_DETECTOR,
];
