import { basename, resolve } from "pathe";
import type { ProjectFiles } from "../core/project_files.ts";
import { SKILL_FILE } from "../ledger/discovery/skill_file.ts";
import { getParentPath } from "../sources/directory.ts";
import type { Document } from "../sources/document.ts";
import { decodeDocument } from "../sources/document_text.ts";
import { listImports } from "../text/instruction_imports.ts";

/**
 * How a host uses a file.
 * - `definition`: a command, subagent, rule or hook script in a host's directory
 */
export type FileRole = "instructions" | "configuration" | "environment" | "skill" | "definition";

/** Other work trees of the repository, which a host can create in its directory. */
const WORK_TREES = /(?:^|\/)\.\w+\/worktrees(?:\/|$)/;

/** Returns true if `path` is a file that a host loads, or is in or is a directory of a host. */
export function isHostPath(path: string, projectFiles: ProjectFiles): boolean {
  return getRoleByName(path, projectFiles) !== undefined || isInHostDirectory(path, projectFiles);
}

/** Returns a function that gives the role of each of `documents`, or undefined for other files. */
export async function createRoleClassifier(
  documents: readonly Document[],
  projectFiles: ProjectFiles,
): Promise<(document: Document) => FileRole | undefined> {
  const instructions = await listInstructionDocuments(documents, projectFiles);
  const skillDirectories = new Set(
    documents.filter(({ path }) => basename(path) === SKILL_FILE)
      .map(({ root, path }) => `${root}/${getParentPath(path)}`),
  );
  return (document) => {
    const { root, path } = document;
    const role = getRoleByName(path, projectFiles);
    if (role !== undefined) return role;
    if (instructions.has(document)) return "instructions";
    for (let directory = path; skillDirectories.size > 0 && directory !== "";) {
      directory = getParentPath(directory);
      if (skillDirectories.has(`${root}/${directory}`)) return "skill";
    }
    if (!isInHostDirectory(path, projectFiles)) return undefined;
    const isConfiguration = /\.(?:jsonc?|toml)$/i.test(path) && !path.includes("/commands/");
    return isConfiguration ? "configuration" : "definition";
  };
}

/** Returns the instruction files among `documents`, and the files that they import. */
async function listInstructionDocuments(
  documents: readonly Document[],
  projectFiles: ProjectFiles,
): Promise<Set<Document>> {
  const documentsByPath = new Map(documents.map((each) => [`${each.root}/${each.path}`, each]));
  const instructions = new Set(
    documents.filter(({ path }) => getRoleByName(path, projectFiles) === "instructions"),
  );
  for (const document of instructions) {
    const bytes = await document.readBytes();
    const text = typeof bytes === "string" ? "" : decodeDocument(bytes, true)!.text;
    for (const path of listImports(text)) {
      const imported = documentsByPath.get(
        resolve(document.root, getParentPath(document.path), path),
      );
      if (imported !== undefined) instructions.add(imported);
    }
  }
  return instructions;
}

/** The file systems of macOS and Windows ignore letter case, so names are compared without it. */
function getRoleByName(path: string, projectFiles: ProjectFiles): FileRole | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  const isName = (candidate: string) =>
    candidate.length === name.length && candidate.toLowerCase() === name;
  if (projectFiles.instructionFileNames.some(isName)) return "instructions";
  if (projectFiles.configFileNames.some(isName) || name === "hooks.json") return "configuration";
  return name === ".env" ? "environment" : undefined;
}

function isInHostDirectory(path: string, { directoryNames }: ProjectFiles): boolean {
  return !WORK_TREES.test(path) &&
    path.toLowerCase().split("/").some((name) => directoryNames.includes(name));
}
