import { isObject } from "../core/json.ts";
import { readJsonFileOrEmpty } from "./json_file.ts";

/**
 * Returns true if Qwen Code or Gemini CLI, with its per-user `homeDirectory`, loads agent-sec in
 * `project`. Both list directories, with `!` for disabled and `*` for all below; the last match wins.
 */
export function isExtensionEnabled(homeDirectory: string, project: string): boolean {
  const path = `${homeDirectory}/extensions/extension-enablement.json`;
  const enablement = readJsonFileOrEmpty(path)["agent-sec"];
  const rules: unknown[] = isObject(enablement) && Array.isArray(enablement.overrides)
    ? enablement.overrides
    : [];
  const projectPrefix = `/${project.replaceAll("\\", "/")}/`.replace(/\/+/g, "/");
  const lastMatch = rules.map(String).findLast((rule) => {
    const directory = rule.replace(/^!/, "");
    return directory.endsWith("*")
      ? projectPrefix.startsWith(directory.slice(0, -1))
      : projectPrefix === directory;
  });
  return !lastMatch?.startsWith("!");
}
