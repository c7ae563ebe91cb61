import type { Paths } from "../config/table.ts";
import { sha256 } from "../ledger/content/hash.ts";
import { SKILL_FILE } from "../ledger/discovery/skill_file.ts";
import { isSkillApproved } from "../ledger/project_approval.ts";
import { pathExists } from "../platform/files.ts";
import { getParentPath } from "../sources/directory.ts";
import type { Document } from "../sources/document.ts";

/** Returns a predicate that is true for a file of a skill that the project's trusted config approves. */
export function createApprovalCheck(paths: Paths): (document: Document) => Promise<boolean> {
  const approvalsByDirectory = new Map<string, boolean>();
  return async (document) => {
    const directory = findSkillDirectory(document);
    if (directory === undefined) return false;
    if (!approvalsByDirectory.has(directory)) {
      approvalsByDirectory.set(directory, await isSkillApproved(paths, directory));
    }
    return approvalsByDirectory.get(directory)! && await matchesWorkTree(document);
  };
}

function findSkillDirectory({ root, path }: Document): string | undefined {
  for (let directory = path; directory !== "";) {
    directory = getParentPath(directory);
    if (pathExists(`${root}/${directory}/${SKILL_FILE}`)) return `${root}/${directory}`;
  }
}

/** The digest is of the work tree, from which a staged file can differ. */
async function matchesWorkTree(document: Document): Promise<boolean> {
  const scannedBytes = await document.readBytes();
  const currentBytes = await Deno.readFile(`${document.root}/${document.path}`).catch(() =>
    undefined
  );
  return typeof scannedBytes !== "string" && currentBytes !== undefined &&
    await sha256(scannedBytes) === await sha256(currentBytes);
}
