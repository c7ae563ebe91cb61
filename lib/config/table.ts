import type { HostProtection } from "../core/host_protection.ts";
import type { Environment } from "../core/environment.ts";
import type { Language, Localized } from "../core/localized.ts";
import {
  createBooleanType,
  createEnumType,
  createOrderedEnumType,
  createSecondsType,
  DIRECTORY_TYPE,
  POSITIVE_INTEGER_TYPE,
  type ValueType,
} from "./value_types.ts";

export interface SettingDefinition<Value> {
  type: ValueType<Value>;
  default: Value;
  /** The value under the `protect` profile, where it differs. */
  protectValue?: Value;
  variable?: string;
  /** Read only while `variable` is not set at all. */
  legacyVariable?: { name: string; type: ValueType<Value> };
  /**
   * If the user's config sets any of these keys, the environment cannot loosen this setting's
   * default. Otherwise a project could leave the user's mode alone and disable its hook.
   */
  pinnedBy?: readonly string[];
  description: string;
}

const STRICT_BOOLEAN_TYPE = createBooleanType(["true"], ["false"]);
const BOOLEAN_TYPE = createBooleanType(["true", "1", "yes", "on"], ["false", "0", "no", "off"]);
const MODE_ALIASES = { debug: "observe", deny: "block" } as const;

/** Either engine alone misses what only the other finds, so only `auto` is stricter. */
const ENGINE_TYPE: ValueType<"cli" | "builtin" | "auto"> = {
  ...createEnumType(["cli", "builtin", "auto"]),
  getStrictness: (engine) => Number(engine === "auto"),
};

function defineSetting<Value>(
  type: ValueType<Value>,
  definition: Omit<SettingDefinition<NoInfer<Value>>, "type">,
): SettingDefinition<Value> {
  return { type, ...definition };
}

function defineEnabledSetting(hook: string, variablePrefix: string): SettingDefinition<boolean> {
  return defineSetting(STRICT_BOOLEAN_TYPE, {
    default: true,
    variable: `${variablePrefix}_HOOK_ENABLED`,
    pinnedBy: [`${hook}.mode`],
    description: "Whether this hook runs at all",
  });
}

function defineTimeoutSetting(
  hook: string,
  variablePrefix: string,
  type: ValueType<number>,
  defaultValue: number,
): SettingDefinition<number> {
  return defineSetting(type, {
    default: defaultValue,
    variable: `${variablePrefix}_TIMEOUT`,
    pinnedBy: [`${hook}.mode`],
    description: "How long this hook waits for agent-sec-cli",
  });
}

/** Every setting, declared once. Parsing, permissions, `agent-sec config` and docs derive from it. */
export const SETTINGS = {
  "profile": defineSetting(createOrderedEnumType(["observe", "protect"]), {
    default: "observe",
    variable: "AGENT_SEC_PROFILE",
    description: "`protect` turns every scanner on at once",
  }),
  "engine": defineSetting(ENGINE_TYPE, {
    default: "auto",
    variable: "AGENT_SEC_ENGINE",
    pinnedBy: [
      "promptScanner.mode",
      "piiChecker.mode",
      "codeScanner.mode",
      "skillLedger.mode",
      "skillLedger.unmanaged",
    ],
    description:
      "The source of verdicts: agent-sec-cli, the built-in engine, or the stricter of both",
  }),
  "onIncomplete": defineSetting(
    createOrderedEnumType(["proceed", "ask", "block"], { deny: "block" }),
    {
      default: "proceed",
      variable: "AGENT_SEC_ON_INCOMPLETE",
      description: "What happens to an action that could not be fully checked",
    },
  ),
  "language": defineSetting(createEnumType(["auto", "en", "zh"]), {
    default: "auto",
    variable: "AGENT_SEC_LANGUAGE",
    description: "The language of messages; `auto` follows the locale",
  }),

  "promptScanner.enabled": defineEnabledSetting("promptScanner", "PROMPT_SCANNER"),
  "promptScanner.mode": defineSetting(
    createOrderedEnumType(["observe", "warn", "deny"], { block: "deny" }),
    {
      default: "observe",
      protectValue: "warn",
      variable: "PROMPT_SCANNER_MODE",
      description: "What happens to a prompt or tool output that holds an injection",
    },
  ),
  "promptScanner.scanMode": defineSetting(createOrderedEnumType(["fast", "standard", "strict"]), {
    default: "standard",
    variable: "PROMPT_SCANNER_SCAN_MODE",
    pinnedBy: ["promptScanner.mode"],
    description: "The sensitivity of the injection scanner",
  }),
  "promptScanner.timeout": defineTimeoutSetting(
    "promptScanner",
    "PROMPT_SCANNER",
    createSecondsType("whole", 13),
    10,
  ),

  "piiChecker.enabled": {
    ...defineEnabledSetting("piiChecker", "PII_CHECKER"),
    legacyVariable: { name: "PII_CHECKER_ENABLED", type: BOOLEAN_TYPE },
  },
  "piiChecker.mode": defineSetting(
    createOrderedEnumType(["observe", "warn", "ask", "redact", "block"], MODE_ALIASES),
    {
      default: "observe",
      protectValue: "redact",
      variable: "PII_CHECKER_MODE",
      description: "What happens to credentials and personal data",
    },
  ),
  "piiChecker.includeLowConfidence": defineSetting(BOOLEAN_TYPE, {
    default: false,
    variable: "PII_CHECKER_INCLUDE_LOW_CONFIDENCE",
    description: "Whether low-confidence matches count as findings",
  }),
  "piiChecker.maskPersonalData": defineSetting(BOOLEAN_TYPE, {
    default: true,
    variable: "PII_CHECKER_MASK_PERSONAL_DATA",
    pinnedBy: ["piiChecker.mode"],
    description: "Whether `redact` mode masks personal data as well as credentials",
  }),
  "piiChecker.timeout": defineTimeoutSetting(
    "piiChecker",
    "PII_CHECKER",
    createSecondsType("fractional", 8),
    5,
  ),

  "codeScanner.enabled": defineEnabledSetting("codeScanner", "CODE_SCANNER"),
  "codeScanner.mode": defineSetting(
    createOrderedEnumType(["observe", "ask", "block"], MODE_ALIASES),
    {
      default: "observe",
      protectValue: "ask",
      variable: "CODE_SCANNER_MODE",
      description: "What happens to a dangerous command",
    },
  ),
  "codeScanner.timeout": defineTimeoutSetting(
    "codeScanner",
    "CODE_SCANNER",
    createSecondsType("whole", 10),
    10,
  ),

  "skillLedger.enabled": {
    ...defineEnabledSetting("skillLedger", "SKILL_LEDGER"),
    pinnedBy: ["skillLedger.mode", "skillLedger.unmanaged"],
  },
  "skillLedger.mode": defineSetting(
    createOrderedEnumType(["observe", "warn", "ask", "block"], MODE_ALIASES),
    {
      default: "ask",
      variable: "SKILL_LEDGER_MODE",
      pinnedBy: ["skillLedger.unmanaged"],
      description: "What happens to a managed skill that is changed, risky or blocked",
    },
  ),
  "skillLedger.unmanaged": defineSetting(createOrderedEnumType(["pass", "scan", "ask"]), {
    default: "pass",
    protectValue: "scan",
    variable: "SKILL_LEDGER_UNMANAGED",
    description:
      "What happens to an unmanaged skill; scan asks only if a scan on first use denies it",
  }),

  "observability.enabled": defineEnabledSetting("observability", "OBSERVABILITY"),
  "observability.timeout": defineTimeoutSetting(
    "observability",
    "OBSERVABILITY",
    createSecondsType("whole", 5),
    5,
  ),

  "trail.dir": defineSetting(DIRECTORY_TYPE, {
    default: "",
    variable: "AGENT_SEC_DATA_DIR",
    description: "The parent directory of the audit log, instead of `$QWEN_HOME/agent-sec`",
  }),
  "trail.retentionDays": defineSetting(POSITIVE_INTEGER_TYPE, {
    default: 30,
    description: "How many days of the audit log are kept",
  }),

  "checkpoints.maxMegabytes": defineSetting(POSITIVE_INTEGER_TYPE, {
    default: 100,
    description: "The size of one checkpoint. A call that would lose more asks first",
  }),
  "checkpoints.maxTotalMegabytes": defineSetting(POSITIVE_INTEGER_TYPE, {
    default: 1000,
    description: "The size of all checkpoints. The oldest are deleted to stay below it",
  }),
  "checkpoints.retentionDays": defineSetting(POSITIVE_INTEGER_TYPE, {
    default: 7,
    description: "How many days a checkpoint is kept",
  }),

  // A verdict is the same either way. A project may turn the server off, but not on.
  "server.enabled": defineSetting({
    ...BOOLEAN_TYPE,
    getStrictness: (isEnabled: boolean) => Number(!isEnabled),
  }, {
    default: true,
    variable: "AGENT_SEC_SERVER",
    description: "Whether a resident server handles events, instead of a process for each",
  }),

  // These hooks only add a repository's text to the context, so false is stricter.
  "memo.enabled": defineSetting({
    ...BOOLEAN_TYPE,
    getStrictness: (isEnabled: boolean) => Number(!isEnabled),
  }, {
    default: true,
    variable: "MEMO_HOOK_ENABLED",
    description: "Whether the Memo hooks act, once you have registered them",
  }),
};

export type SettingKey = keyof typeof SETTINGS;
export type SettingValues = { [Key in SettingKey]: (typeof SETTINGS)[Key]["default"] };
export type SettingSource = "default" | "profile" | "system" | "user" | "environment" | "project";

export const SETTING_ENTRIES = Object.entries(SETTINGS) as [
  SettingKey,
  SettingDefinition<unknown>,
][];

/** Whose config file it is: the administrator's, the user's or the project's. */
export type ConfigScope = "system" | "user" | "project";

/** One list under `rules` in one config file, before validation. */
export interface DeclaredList {
  path: string;
  scope: ConfigScope;
  items: unknown[];
}

/** The non-empty lists of all config files, from the most trusted file to the least. */
export type DeclaredRules = Record<"patterns" | "commands" | "wrappers", DeclaredList[]>;

export interface Paths {
  /** The files and switches of every host through which agent-sec could be bypassed. */
  hostProtections?: readonly HostProtection[];
  home: string;
  qwenHome: string;
  /** `$QWEN_HOME/agent-sec`: config, keys, ledger, exceptions and session state. */
  stateDirectory: string;
  /** A separate directory, so that the audit log never shares a file with agent-sec-cli. */
  auditLogDirectory: string;
  systemConfig: string;
  userConfig: string;
  project: string;
  projectConfig: string;
}

/** The effective settings of one project. */
export interface Settings {
  values: SettingValues;
  sources: Record<SettingKey, SettingSource>;
  /** Attempts to loosen a value that a more trusted source set, which had no effect. */
  rejectedOverrides: { key: SettingKey; source: SettingSource; value: unknown }[];
  /** The value that each setting had before the environment or the project tightened it. */
  tightenedFrom: Partial<SettingValues>;
  /** Invalid keys, values and files, which must be reported to the user. */
  problems: Localized[];
  /** The variables of the request that these settings were loaded for. */
  environment: Environment;
  declaredRules?: DeclaredRules;
  language: Language;
  paths: Paths;
}
