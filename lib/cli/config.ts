import { editConfig } from "../config/edit_config.ts";
import { describeInvalidValue } from "../config/invalid_value.ts";
import { findSettingKey } from "../config/keys.ts";
import { loadSettings } from "../config/load.ts";
import { resolveUserPath } from "../config/paths.ts";
import {
  SETTING_ENTRIES,
  type SettingKey,
  SETTINGS,
  type Settings,
  type SettingSource,
} from "../config/table.ts";
import { describeUnknownKey } from "../config/unknown_key.ts";
import { CONFIG_MESSAGES } from "../messages/config.ts";
import { POLICY_MESSAGES } from "../messages/policy.ts";
import { readProjectGrants } from "../policy/project_grants.ts";
import { listSettingsProblems } from "../runtime/settings_problems.ts";
import { escapeControlCharacters } from "../text/control_characters.ts";
import { formatTable } from "../text/table.ts";
import { type CommandContext, defineCommand } from "./framework/command.ts";
import { FORMAT_OR_OUTPUT_OPTION, type OutputFormat, printResult } from "./framework/format.ts";
import { summarizeSystemPolicy } from "./policy_summary.ts";
import { printProblems } from "./problems.ts";
import { recordCommand } from "./record.ts";

const OPTIONS = { format: FORMAT_OR_OUTPUT_OPTION } as const;

const showCommand = defineCommand({
  summary: "Show each value and its source",
  options: OPTIONS,
  reportsSettingsProblems: true,
  run({ options, settings }) {
    printSettings(settings, options.format);
    return reportProblems(settings);
  },
});

export const configCommand = defineCommand({
  ...showCommand,
  summary: "Show or change the settings",
  description: "The environment and a project can only tighten what config.jsonc sets. " +
    "To turn protection on: agent-sec config set profile protect",
  subcommands: {
    show: showCommand,
    get: defineCommand({
      summary: "Print the value of one setting",
      listOperandChoices: listSettingKeys,
      operands: ["KEY"],
      options: OPTIONS,
      reportsSettingsProblems: true,
      run({ operands: [name], options, settings }) {
        const row = createRow(settings, parseSettingKey(name, "get"));
        printResult(options.format, row, [String(row.value)]);
        return reportProblems(settings);
      },
    }),
    set: defineCommand({
      summary: "Set a value in config.jsonc, keeping its comments",
      operands: ["KEY", "VALUE"],
      listOperandChoices: listSettingKeys,
      options: OPTIONS,
      reportsSettingsProblems: true,
      run(context) {
        const key = parseSettingKey(context.operands[0], "set");
        const value = parseSettingValue(key, context.operands[1], context.settings);
        return changeSetting(context, key, value);
      },
    }),
    unset: defineCommand({
      summary: "Remove a value from config.jsonc",
      listOperandChoices: listSettingKeys,
      operands: ["KEY"],
      options: OPTIONS,
      reportsSettingsProblems: true,
      run: (context) =>
        changeSetting(context, parseSettingKey(context.operands[0], "unset"), undefined),
    }),
  },
});

function listSettingKeys(): string[] {
  return Object.keys(SETTINGS);
}

function parseSettingKey(name: string, verb: string): SettingKey {
  const key = findSettingKey(name);
  if (key === undefined) throw new Error(describeUnknownKey(`Cannot ${verb} it`, name).en);
  return key;
}

function parseSettingValue(key: SettingKey, text: string, { paths }: Settings): unknown {
  const { parse, expectedValues } = SETTINGS[key].type;
  const value = text.trim() ? parse(text.trim()) : undefined;
  if (value === undefined) throw new Error(describeInvalidValue(key, text, expectedValues).en);
  // Hooks run in many directories, so a relative path would scatter the audit log.
  return key === "trail.dir" ? resolveUserPath(String(value), paths) : value;
}

function createRow({ values, sources }: Settings, key: SettingKey) {
  return { key, value: values[key], source: sources[key], variable: SETTINGS[key].variable };
}

function printSettings(settings: Settings, format: OutputFormat): void {
  const { rejectedOverrides, paths, language } = settings;
  const rows = SETTING_ENTRIES.map(([key]) => createRow(settings, key));
  const policy = summarizeSystemPolicy(settings);
  const { status } = readProjectGrants(paths);
  const json = {
    settings: rows,
    refused: rejectedOverrides,
    files: { system: paths.systemConfig, user: paths.userConfig, project: paths.projectConfig },
    policy: policy?.json ?? null,
    trust: status,
  };
  const cells = rows.map(({ key, value, source }) => {
    const text = String(key === "trail.dir" ? value || paths.stateDirectory : value);
    return [key, escapeControlCharacters(text), formatSource(settings, key, source)];
  });
  printResult(format, json, [
    ...formatTable(cells),
    ...policy?.lines ?? [],
    ...status === "trusted" || status === "untrusted"
      ? [POLICY_MESSAGES[language].grants[status](paths.projectConfig)]
      : [],
    ...rejectedOverrides.map((override) => formatRejection(settings, override)),
  ]);
}

function formatRejection(
  settings: Settings,
  { key, source, value }: Settings["rejectedOverrides"][number],
): string {
  const { rejectedOverride } = CONFIG_MESSAGES[settings.language];
  return rejectedOverride(key, value, formatSource(settings, key, source));
}

function formatSource({ paths }: Settings, key: SettingKey, source: SettingSource): string {
  if (source === "system") return `system (${paths.systemConfig})`;
  if (source === "user") return `user (${paths.userConfig})`;
  if (source === "project") return `project (${paths.projectConfig})`;
  return source === "environment" ? `environment (${SETTINGS[key].variable})` : source;
}

/** Prints the problems of `settings`, and returns the exit code: 1 if there is any. */
async function reportProblems(settings: Settings): Promise<number> {
  const problems = await listSettingsProblems(settings);
  printProblems(problems, settings);
  return problems.length > 0 ? 1 : 0;
}

/** Writes `value` to the user's config, and prints every setting that changes as a result. */
async function changeSetting(
  { settings: previous, host, options }: CommandContext<typeof OPTIONS>,
  changedKey: SettingKey,
  value: unknown,
): Promise<number> {
  const { paths, environment } = previous;
  await editConfig(paths, changedKey, value);
  const settings = await loadSettings({ projectDirectory: paths.project, environment, host });
  const metadata = { value: String(value ?? "unset") };
  await recordCommand(settings, { category: "config", subject: changedKey, metadata });
  const rows = SETTING_ENTRIES.map(([key]) => createRow(settings, key))
    .filter(({ key, value }) => key === changedKey || previous.values[key] !== value);
  // The administrator's minimum can override the value that was just written.
  const refused = settings.rejectedOverrides.filter(({ key, source }) =>
    key === changedKey && source === "user"
  );
  printResult(options.format, { settings: rows, refused }, [
    ...rows.map(({ key, value, source }) =>
      `${key} = ${value}  ${formatSource(settings, key, source)}`
    ),
    ...refused.map((override) => formatRejection(settings, override)),
  ]);
  await reportProblems(settings);
  return refused.length > 0 ? 1 : 0;
}
