import { visit } from "jsonc-parser";
import { findListKey, findSettingKey } from "./keys.ts";

/**
 * Returns the line number of the first property in the JSONC `text` that repeats an earlier one:
 * the same name in the same object, or another spelling of the same setting.
 */
export function findDuplicateKeyLine(text: string): number | undefined {
  const openObjects: { names: Set<string>; lastName?: string }[] = [];
  const seenKeys = new Set<string>();
  let lineNumber: number | undefined;
  visit(text, {
    onObjectBegin: () => void openObjects.push({ names: new Set() }),
    onObjectEnd: () => void openObjects.pop(),
    onObjectProperty(name, _offset, _length, lineIndex) {
      const object = openObjects.at(-1)!;
      object.lastName = name;
      // A setting is at most two levels deep.
      const dottedName = openObjects.length > 2
        ? ""
        : openObjects.map(({ lastName }) => lastName).join(".");
      const key = findSettingKey(dottedName) ?? findListKey(dottedName);
      if (object.names.has(name) || (key && seenKeys.has(key))) lineNumber ??= lineIndex + 1;
      object.names.add(name);
      if (key) seenKeys.add(key);
    },
  }, { allowTrailingComma: true });
  return lineNumber;
}
