import { findMemoDirectory, HEADER_FILE, MEMO_DIRECTORY } from "../../memo/layout.ts";
import { getCliCommand } from "../../platform/executables.ts";

/** Returns the Memo directory for the working directory, or throws an error that names `action`. */
export function requireMemoDirectory(action: string): string {
  const memoDirectory = findMemoDirectory(Deno.cwd());
  if (memoDirectory !== undefined) return memoDirectory;
  throw new Error(
    `Cannot ${action}: this project has no ${MEMO_DIRECTORY}/${HEADER_FILE}; ` +
      `create one with ${getCliCommand()} memo init`,
  );
}
