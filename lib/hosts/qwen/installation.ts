import { asNonBlankString, isObject, parseJsonObject } from "../../core/json.ts";
import { readTextFile } from "../../platform/files.ts";
import { HOOKED_EVENTS } from "./event_names.ts";

export const EXTENSION_NAME = "agent-sec";
export const MANIFEST_FILE = "qwen-extension.json";

/** Returns the directory from which Qwen Code loads our extension, if it is installed or linked. */
export function findExtensionDirectory(qwenHome: string): string | undefined {
  const directory = `${qwenHome}/extensions/${EXTENSION_NAME}`;
  const installRecord = parseJsonObject(
    readTextFile(`${directory}/.qwen-extension-install.json`) ?? "",
  );
  const loadedDirectory =
    (installRecord?.type === "link" ? asNonBlankString(installRecord.source) : undefined) ??
      directory;
  return readTextFile(`${loadedDirectory}/${MANIFEST_FILE}`) === undefined
    ? undefined
    : loadedDirectory;
}

/** Returns the events for which the manifest in `directory` does not start our hook. */
export function listUnregisteredEvents(directory: string): string[] {
  const hooks = parseJsonObject(readTextFile(`${directory}/${MANIFEST_FILE}`) ?? "")?.hooks;
  return Object.keys(HOOKED_EVENTS).filter((event) =>
    !isObject(hooks) || !JSON.stringify(hooks[event] ?? "").includes("/bin/agent-sec-hook")
  );
}
