import { basename, dirname } from "pathe";
import type { Localized } from "../core/localized.ts";
import { localizeConfigMessage } from "../messages/config.ts";
import { pathExists, tryOrUndefined } from "../platform/files.ts";

const MISTAKEN_EXTENSION = /^\.(?:json[c5]?|ya?ml|toml)(?:\.txt|\.jsonc?)?$/;

/**
 * Returns whether there is a config file to read at `path`, and a diagnostic for each sibling file
 * that was probably meant to be it, such as `config.json`.
 */
export function findConfigFile(path: string): { isPresent: boolean; problems: Localized[] } {
  const directory = dirname(path);
  const entries = tryOrUndefined(() => [...Deno.readDirSync(directory)]);
  if (entries === undefined) {
    // A dangling link to the directory hides a file that the user wrote.
    const isDangling = pathExists(directory) &&
      tryOrUndefined(() => Deno.statSync(directory)) === undefined;
    return { isPresent: isDangling || pathExists(path), problems: [] };
  }
  const isPresent = pathExists(path);
  const expectedName = basename(path);
  const stem = basename(path, ".jsonc");
  const misnamed = entries.map(({ name }) => name).filter((name) => {
    const lowerName = name.toLowerCase();
    // On a case-insensitive file system, `Config.jsonc` is the file itself.
    if (lowerName === expectedName) return !isPresent;
    return lowerName.startsWith(stem) && MISTAKEN_EXTENSION.test(lowerName.slice(stem.length));
  });
  const problems = misnamed.map((name) =>
    localizeConfigMessage(({ misnamedFile }) => misnamedFile(`${directory}/${name}`, expectedName))
  );
  return { isPresent, problems };
}
