import type { Settings } from "../../config/table.ts";
import { ignoreNotFound } from "../../platform/files.ts";
import { CONTEXT_BUDGET } from "../budget.ts";
import {
  listMarkdownEntries,
  listSlots,
  MemoFileError,
  readMemoFile,
  statMemoEntry,
} from "../files.ts";
import { ARCHIVE_DIRECTORY, HEADER_FILE, MEMO_DIRECTORY, SLOT_DIRECTORY } from "../layout.ts";
import { buildSessionContext } from "../session_context.ts";
import { checkContent } from "./content.ts";
import { createDiagnostic, type MemoDiagnostic } from "./diagnostic.ts";
import { checkHeader, checkSlot } from "./schema.ts";

/** Checks the header, the slots and the archive. */
export async function checkMemoFiles(
  memoDirectory: string,
  settings: Settings,
): Promise<MemoDiagnostic[]> {
  const checkFile = (
    file: string,
    checkSchema: (text: string) => MemoDiagnostic[] | Promise<MemoDiagnostic[]>,
  ) =>
    collectDiagnostics(file, async () => {
      const text = readMemoFile(memoDirectory, file);
      return [...await checkSchema(text), ...await checkContent(text, settings)];
    });
  const checkDirectory = (directory: string, checkSchema: (text: string) => MemoDiagnostic[]) =>
    collectDiagnostics(directory, async () => {
      if (ignoreNotFound(() => statMemoEntry(memoDirectory, directory)) === undefined) return [];
      const diagnostics: MemoDiagnostic[][] = [];
      for (const { name } of listMarkdownEntries(memoDirectory, directory)) {
        diagnostics.push(await checkFile(`${directory}/${name}`, checkSchema));
      }
      return diagnostics.flat();
    });
  return [
    ...await checkFile(HEADER_FILE, async (text) => [
      ...checkHeader(text, listSlots(memoDirectory)),
      ...await checkContextSize(memoDirectory, settings),
    ]),
    ...await checkDirectory(SLOT_DIRECTORY, checkSlot),
    ...await checkDirectory(ARCHIVE_DIRECTORY, () => []),
  ];
}

/** Returns the diagnostics of `runChecks` with `file` set, or one error if it cannot be read. */
async function collectDiagnostics(
  file: string,
  runChecks: () => Promise<MemoDiagnostic[]>,
): Promise<MemoDiagnostic[]> {
  const diagnostics = await runChecks().catch((error): MemoDiagnostic[] => {
    if (!(error instanceof MemoFileError)) throw error;
    return [
      createDiagnostic(
        "files",
        "error",
        ({ fileNotRead }, language) => fileNotRead(error.reason[language]),
      ),
    ];
  });
  return diagnostics.map((diagnostic) => ({ file: `${MEMO_DIRECTORY}/${file}`, ...diagnostic }));
}

async function checkContextSize(
  memoDirectory: string,
  settings: Settings,
): Promise<MemoDiagnostic[]> {
  const longestOptions = { directory: MEMO_DIRECTORY, afterCompaction: true };
  if (!(await buildSessionContext(memoDirectory, longestOptions, settings)).isTrimmed) return [];
  const { lines, bytes } = CONTEXT_BUDGET;
  return [
    createDiagnostic("size", "warning", ({ headerTrimmed }) => headerTrimmed(lines, bytes / 1024)),
  ];
}
