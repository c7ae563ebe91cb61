import { pathExists } from "../platform/files.ts";
import { ARCHIVE_DIRECTORY, getSlotPath, HEADER_FILE, SLOT_DIRECTORY } from "./layout.ts";
import { HEADER_SECTIONS, SLOT_SECTIONS } from "./sections.ts";
import { formatTimestamp } from "./timestamp.ts";

const DEFAULT_AGENT = "leader";

/** Creates the missing files of a Memo, with a slot for each of `agents`. */
export function createSkeleton(
  memoDirectory: string,
  agents: string[],
  now: Date,
): { file: string; isCreated: boolean }[] {
  if (!agents.every((agent) => /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u.test(agent))) {
    throw new Error("Cannot create a slot: a name is up to 64 letters, digits, '.', '_' and '-'");
  }
  for (
    const directory of [
      memoDirectory,
      `${memoDirectory}/${SLOT_DIRECTORY}`,
      `${memoDirectory}/${ARCHIVE_DIRECTORY}`,
    ]
  ) {
    if (!pathExists(directory)) Deno.mkdirSync(directory);
    else if (!Deno.lstatSync(directory).isDirectory) {
      throw new Error(`Cannot create the Memo: ${directory} is a link or a file, not a directory`);
    }
  }
  const isNew = !pathExists(`${memoDirectory}/${HEADER_FILE}`);
  const agentNames = isNew && agents.length === 0 ? [DEFAULT_AGENT] : [...new Set(agents)];
  const formatOutline = (title: string, sections: readonly string[]) =>
    [`# ${title} (Last Updated: ${formatTimestamp(now)})`, ...sections.map((name) => `## ${name}`)]
      .join("\n\n") + "\n";
  const agentList = agentNames.map((agent) => `- ${agent}: ${getSlotPath(agent)}\n`).join("");
  return [
    createFileIfMissing(
      memoDirectory,
      HEADER_FILE,
      `${formatOutline("Project Status", HEADER_SECTIONS)}\n${agentList}`,
    ),
    ...agentNames.map((agent) =>
      createFileIfMissing(memoDirectory, getSlotPath(agent), formatOutline(agent, SLOT_SECTIONS))
    ),
  ];
}

function createFileIfMissing(memoDirectory: string, file: string, text: string) {
  const isCreated = !pathExists(`${memoDirectory}/${file}`);
  if (isCreated) Deno.writeTextFileSync(`${memoDirectory}/${file}`, text, { createNew: true });
  return { file, isCreated };
}
