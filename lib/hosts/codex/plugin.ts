import { parse } from "smol-toml";
import { createFailure } from "../../core/diagnostic.ts";
import { isObject } from "../../core/json.ts";
import { INSTALL_MESSAGES } from "../../messages/install.ts";
import { readTextFile, tryOrUndefined } from "../../platform/files.ts";
import { quoteShellWord } from "../../text/shell_quote.ts";
import { PLUGIN_HOOK_TIMEOUT_MS } from "../decode_requests.ts";
import { createHookTable, type Plugin, PLUGIN_DESCRIPTION, PLUGIN_NAME } from "../plugin.ts";
import { PAYLOAD_FORMAT } from "./decode.ts";
import { getHomeDirectory } from "./paths.ts";

const PLUGIN_ID = `${PLUGIN_NAME}@${PLUGIN_NAME}`;
/** Not agent-sec's version: any change to the plugin's files voids the user's review of them. */
const PLUGIN_VERSION = "1.0.0";

export const plugin: Plugin = {
  createFiles: (launcherPath) => ({
    ".agents/plugins/marketplace.json": {
      name: PLUGIN_NAME,
      plugins: [{ name: PLUGIN_NAME, source: { source: "local", path: "./plugin" } }],
    },
    "plugin/.codex-plugin/plugin.json": {
      name: PLUGIN_NAME,
      version: PLUGIN_VERSION,
      description: PLUGIN_DESCRIPTION,
    },
    "plugin/hooks/hooks.json": {
      hooks: createHookTable(PAYLOAD_FORMAT, {
        command: quoteShellWord(launcherPath),
        timeout: PLUGIN_HOOK_TIMEOUT_MS / 1000,
      }),
    },
  }),
  listInstallCommands: (directory) => [
    ["plugin", "marketplace", "add", directory],
    ["plugin", "add", PLUGIN_ID],
  ],
  uninstallCommands: [
    ["plugin", "remove", PLUGIN_ID],
    ["plugin", "marketplace", "remove", PLUGIN_NAME],
  ],

  isRegistered({ paths, environment }) {
    const path = `${getHomeDirectory(paths.home, environment)}/config.toml`;
    return readConfigValue(path, "plugins", PLUGIN_ID) !== undefined;
  },

  diagnoseSettings({ paths, environment, language }) {
    const { hooksDisabled, removeSetting, notReviewed, reviewHooks } = INSTALL_MESSAGES[language];
    const userPath = `${getHomeDirectory(paths.home, environment)}/config.toml`;
    const enablingKeys = [
      ["features", "hooks"],
      ["features", "plugins"],
      ["plugins", PLUGIN_ID, "enabled"],
    ];
    const failures = enablingKeys.flatMap((keys) => {
      const path = [`${paths.project}/.codex/config.toml`, userPath]
        .find((candidate) => readConfigValue(candidate, ...keys) !== undefined);
      if (path === undefined || readConfigValue(path, ...keys) !== false) return [];
      return createFailure("enabled", hooksDisabled(keys.join("."), path), removeSetting);
    });
    const states = readConfigValue(userPath, "hooks", "state");
    const ownStates = Object.entries(isObject(states) ? states : {})
      .flatMap(([key, state]) => key.startsWith(PLUGIN_ID) && isObject(state) ? [state] : []);
    if (ownStates.some(({ enabled }) => enabled === false)) {
      failures.push(
        createFailure("enabled", hooksDisabled("hooks.state", userPath), removeSetting),
      );
    }
    if (!ownStates.some((state) => "trusted_hash" in state)) {
      failures.push(createFailure("review", notReviewed("Codex CLI"), reviewHooks("codex")));
    }
    return failures;
  },
};

function readConfigValue(path: string, ...keys: string[]): unknown {
  const text = readTextFile(path) ?? "";
  // The parser's message quotes the file, which can hold credentials.
  const config = tryOrUndefined(() => parse(text));
  if (config === undefined) throw new Error(`${path} is not valid TOML`);
  return keys.reduce<unknown>((value, key) => isObject(value) ? value[key] : undefined, config);
}
