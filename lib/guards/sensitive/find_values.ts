import type { IssuedPlaceholder } from "../../redaction/placeholder_store.ts";
import { readEarlierVersions } from "../../workspace/earlier_versions.ts";
import { readSearchableText } from "../../workspace/searchable_text.ts";
import type { GuardContext } from "../guard.ts";

export interface FoundValue {
  value: string;
  /** The file that holds `value`, unless it was found in a transcript or an earlier version. */
  path?: string;
  /** The file in whose earlier version `value` was found. */
  formerPath?: string;
  /** The variable that the file assigns `value` to. */
  variable?: string;
}

const ASSIGNMENT_PREFIX = /^\s*(?:export\s+)?([A-Za-z_]\w*)=["']?$/;

/**
 * Finds the values of `issued` again, by placeholder: in the project's `.env` files, in the files
 * that they were read from, in the host's transcript, and in earlier versions of those files. A missing value has no entry.
 */
export async function findValuesInSources(
  issued: readonly IssuedPlaceholder[],
  context: GuardContext,
): Promise<Map<string, FoundValue>> {
  const { placeholderStore, knownValues, transcriptPath } = context;
  const found = new Map<string, FoundValue>();
  const listMissing = () => issued.filter(({ placeholder }) => !found.has(placeholder));
  const paths = new Set([
    ...knownValues.getEnvFileStamps().keys(),
    ...issued.flatMap(({ source }) => source.paths),
    ...transcriptPath === undefined ? [] : [transcriptPath],
  ]);
  for (const path of paths) {
    if (listMissing().length === 0) break;
    const text = readSearchableText(path) ?? "";
    for (const [placeholder, value] of placeholderStore.findValues(listMissing(), text)) {
      found.set(
        placeholder,
        path === transcriptPath ? { value } : { value, path, variable: findVariable(text, value) },
      );
    }
  }

  if (listMissing().length === 0) return found;
  // The agent may have removed a value from its file in order to move it.
  const sourcePaths = new Set(listMissing().flatMap(({ source }) => source.paths));
  for await (const { path, text } of readEarlierVersions([...sourcePaths], context)) {
    for (const [placeholder, value] of placeholderStore.findValues(listMissing(), text)) {
      found.set(placeholder, { value, formerPath: path });
    }
    if (listMissing().length === 0) break;
  }
  return found;
}

function findVariable(text: string, value: string): string | undefined {
  const index = text.indexOf(value);
  const linePrefix = text.slice(Math.max(0, index - 200), Math.max(0, index)).split("\n").at(-1)!;
  return ASSIGNMENT_PREFIX.exec(linePrefix)?.[1];
}
