import { CHINA } from "./china.ts";
import { CLOUD } from "./cloud.ts";
import { COMMERCE } from "./commerce.ts";
import { DEVELOPMENT } from "./development.ts";
import { GENERIC } from "./generic.ts";
import { INFRASTRUCTURE } from "./infrastructure.ts";
import { MESSAGING } from "./messaging.ts";
import { MODELS } from "./models.ts";
import type { Provider } from "./provider.ts";
import { SERVICES } from "./services.ts";
import { WEBHOOKS } from "./webhooks.ts";

/** If two formats match the same text, the earlier one takes precedence. */
export const PROVIDERS: Provider[] = [
  ...CLOUD,
  ...CHINA,
  ...INFRASTRUCTURE,
  ...COMMERCE,
  ...DEVELOPMENT,
  ...MODELS,
  ...MESSAGING,
  ...SERVICES,
  ...WEBHOOKS,
  ...GENERIC,
];
