import { SETTING_ENTRIES } from "./table.ts";

const PLATFORM_VARIABLES = [
  "HOME",
  "USERPROFILE",
  "PATH",
  "LC_ALL",
  "LC_MESSAGES",
  "LANG",
  "NO_COLOR",
  "GIT_INDEX_FILE",
  "QWEN_HOME",
  "XDG_DATA_HOME",
  "SKILL_LEDGER_PASSPHRASE",
];

function listSettingVariables(): string[] {
  return SETTING_ENTRIES.flatMap(([, { variable, legacyVariable }]) =>
    [variable, legacyVariable?.name].filter((name) => name !== undefined)
  );
}

/** The variables that agent-sec reads whichever host runs it. */
export const CONFIG_VARIABLES: readonly string[] = [
  ...PLATFORM_VARIABLES,
  ...listSettingVariables(),
];
