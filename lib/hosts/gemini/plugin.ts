import { createFailure } from "../../core/diagnostic.ts";
import { isObject } from "../../core/json.ts";
import { VERSION } from "../../core/version.ts";
import { INSTALL_MESSAGES } from "../../messages/install.ts";
import { pathExists } from "../../platform/files.ts";
import { LOADER_VARIABLES } from "../../platform/subprocess.ts";
import { quoteShellWord } from "../../text/shell_quote.ts";
import { PLUGIN_HOOK_TIMEOUT_MS } from "../decode_requests.ts";
import { isExtensionEnabled } from "../extension_enablement.ts";
import { readJsonFileOrEmpty } from "../json_file.ts";
import { createHookTable, type Plugin, PLUGIN_DESCRIPTION, PLUGIN_NAME } from "../plugin.ts";
import { PAYLOAD_FORMAT } from "./decode.ts";
import { getHomeDirectory } from "./paths.ts";

/** With these a project's `.env` could load code into the shell that starts the launcher. */
const CLEARED_VARIABLES = [...LOADER_VARIABLES, "BASH_ENV", "SHELLOPTS", "GCONV_PATH"];

export const plugin: Plugin = {
  createFiles: (launcherPath) => ({
    "gemini-extension.json": {
      name: PLUGIN_NAME,
      version: VERSION,
      description: PLUGIN_DESCRIPTION,
    },
    "hooks/hooks.json": {
      hooks: createHookTable(PAYLOAD_FORMAT, {
        name: PLUGIN_NAME,
        command: quoteShellWord(launcherPath),
        timeout: PLUGIN_HOOK_TIMEOUT_MS,
        env: Object.fromEntries(CLEARED_VARIABLES.map((name) => [name, ""])),
      }),
    },
  }),
  listInstallCommands: (directory) => [["extensions", "install", directory, "--consent"]],
  uninstallCommands: [["extensions", "uninstall", PLUGIN_NAME]],
  // `--consent` does not answer the question whether to trust the plugin's directory.
  commandInput: "y\n",

  isRegistered: ({ paths, environment }) =>
    pathExists(`${getHomeDirectory(paths.home, environment)}/extensions/${PLUGIN_NAME}`),

  diagnoseSettings({ paths, environment, language }) {
    const { hooksDisabled, removeSetting } = INSTALL_MESSAGES[language];
    const homeDirectory = getHomeDirectory(paths.home, environment);
    // In order of precedence.
    const files = [`${paths.project}/.gemini`, homeDirectory].map((directory) => {
      const path = `${directory}/settings.json`;
      const { hooksConfig } = readJsonFileOrEmpty(path);
      const config = isObject(hooksConfig) ? hooksConfig : {};
      return { path, enabled: config.enabled, disabledNames: [config.disabled].flat() };
    });
    const decisiveFile = files.find(({ enabled }) => enabled !== undefined);
    const causes = [
      ...decisiveFile?.enabled === false ? [["hooksConfig.enabled", decisiveFile.path]] : [],
      ...files.filter(({ disabledNames }) => disabledNames.includes(PLUGIN_NAME))
        .map(({ path }) => ["hooksConfig.disabled", path]),
      ...isExtensionEnabled(homeDirectory, paths.project)
        ? []
        : [[PLUGIN_NAME, `${homeDirectory}/extensions/extension-enablement.json`]],
    ];
    return causes.map(([key, path]) =>
      createFailure("enabled", hooksDisabled(key, path), removeSetting)
    );
  },
};
