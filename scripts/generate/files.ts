import { MANIFEST_FILE } from "../../lib/hosts/qwen/installation.ts";
import { renderManifest } from "../build/manifest.ts";
import { renderCommandRules } from "./docs/command_rules.ts";
import { renderHostCapabilities } from "./docs/host_capabilities.ts";
import { renderInjectionRules } from "./docs/injection_rules.ts";
import { renderSecretRules } from "./docs/secret_rules.ts";
import { renderSettings } from "./docs/settings_reference.ts";
import { renderWeightsModule, WEIGHTS_PATH } from "./injection/weights_module.ts";

/** Maps the path of each generated file in the repository to the function that renders it. */
export const GENERATED_FILES: Record<string, () => string | Promise<string>> = {
  [MANIFEST_FILE]: () => renderManifest("source"),
  "docs/settings-reference.md": renderSettings,
  "docs/command-rules.md": renderCommandRules,
  "docs/host-capabilities.md": renderHostCapabilities,
  "docs/secret-rules.md": renderSecretRules,
  "docs/injection-rules.md": renderInjectionRules,
  [WEIGHTS_PATH]: renderWeightsModule,
};
