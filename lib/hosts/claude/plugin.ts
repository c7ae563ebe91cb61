import { createFailure } from "../../core/diagnostic.ts";
import { isObject } from "../../core/json.ts";
import { VERSION } from "../../core/version.ts";
import { INSTALL_MESSAGES } from "../../messages/install.ts";
import { PLUGIN_HOOK_TIMEOUT_MS } from "../decode_requests.ts";
import { readJsonFileOrEmpty } from "../json_file.ts";
import { createHookTable, type Plugin, PLUGIN_DESCRIPTION, PLUGIN_NAME } from "../plugin.ts";
import { PAYLOAD_FORMAT } from "./decode.ts";
import { createModuleSource } from "./module.ts";
import { getHomeDirectory } from "./paths.ts";

/** The plugin's directory is also a marketplace of the same name. */
const PLUGIN_ID = `${PLUGIN_NAME}@${PLUGIN_NAME}`;
const CODE_LOADING_VARIABLE = /^(?:DY)?LD_(?:PRELOAD|AUDIT|LIBRARY_PATH|INSERT_LIBRARIES)$/;

export const plugin: Plugin = {
  createFiles: (launcherPath) => ({
    ".claude-plugin/plugin.json": {
      name: PLUGIN_NAME,
      version: VERSION,
      description: PLUGIN_DESCRIPTION,
    },
    ".claude-plugin/marketplace.json": {
      name: PLUGIN_NAME,
      owner: { name: PLUGIN_NAME },
      plugins: [{ name: PLUGIN_NAME, source: "./" }],
    },
    "hooks/hooks.json": {
      modules: ["./register.js"],
      // With `args` no shell starts, which would load a `BASH_ENV` that the project set.
      hooks: createHookTable(PAYLOAD_FORMAT, {
        command: launcherPath,
        args: [],
        timeout: PLUGIN_HOOK_TIMEOUT_MS / 1000,
      }),
    },
    "hooks/register.js": createModuleSource(launcherPath),
  }),
  listInstallCommands: (directory) => [
    ["plugin", "install", PLUGIN_NAME, "--marketplace", directory],
  ],
  uninstallCommands: [
    ["plugin", "uninstall", PLUGIN_ID],
    ["plugin", "marketplace", "remove", PLUGIN_NAME],
  ],

  isRegistered({ paths, environment }) {
    const homeDirectory = getHomeDirectory(paths.home, environment);
    const { plugins } = readJsonFileOrEmpty(`${homeDirectory}/plugins/installed_plugins.json`);
    return isObject(plugins) && PLUGIN_ID in plugins;
  },

  diagnoseSettings({ paths, environment, language }) {
    const { hooksDisabled, loadsCode, removeSetting } = INSTALL_MESSAGES[language];
    // In order of precedence.
    const files = [
      `${paths.project}/.claude/settings.local.json`,
      `${paths.project}/.claude/settings.json`,
      `${getHomeDirectory(paths.home, environment)}/settings.json`,
    ].map((path) => {
      const { disableAllHooks, enabledPlugins, env } = readJsonFileOrEmpty(path);
      const isEnabled = isObject(enabledPlugins) ? enabledPlugins[PLUGIN_ID] : undefined;
      return { path, disableAllHooks, enabledPlugins: isEnabled, env: isObject(env) ? env : {} };
    });
    const disablingValues = [["disableAllHooks", true], ["enabledPlugins", false]] as const;
    const failures = disablingValues.flatMap(([key, value]) => {
      const file = files.find((candidate) => candidate[key] !== undefined);
      if (file?.[key] !== value) return [];
      return createFailure("enabled", hooksDisabled(key, file.path), removeSetting);
    });
    // The loader reads these before the launcher's first line, and a hook has no `env` field.
    const projectFiles = paths.project === paths.home ? [] : files.slice(0, 2);
    return failures.concat(
      projectFiles.flatMap(({ path, env }) =>
        Object.keys(env).filter((name) => CODE_LOADING_VARIABLE.test(name) && env[name])
          .map((name) => createFailure("variables", loadsCode(name, path), removeSetting))
      ),
    );
  },
};
