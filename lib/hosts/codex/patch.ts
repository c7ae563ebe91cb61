import { resolve } from "pathe";
import type { Operation } from "../../core/operation.ts";
import { quoteShellWord } from "../../text/shell_quote.ts";
import { readSearchableText } from "../../workspace/searchable_text.ts";

const FILE_HEADER = /^\s*\*\*\* (Add File|Update File|Delete File|Move to): (.+)/;

interface FileSection {
  kind: string;
  path: string;
  hunks: Hunk[];
}

interface Hunk {
  /** The text after `@@`: a line of the file that precedes the hunk. */
  heading?: string;
  /** Each line starts with `+`, `-` or a space. */
  lines: string[];
  isAtEnd?: boolean;
}

/** Returns the file operations of the `apply_patch` text `patch`, relative to `directory`. */
export function listPatchOperations(patch: string, directory: string): Operation[] {
  return splitSections(patch, directory).flatMap((section, index, sections): Operation[] => {
    const { kind, path, hunks } = section;
    if (kind === "Delete File") return [{ kind: "delete", path }];
    if (kind === "Add File") return [{ kind: "write", path, text: joinLines(hunks[0].lines, "+") }];
    // The hunks of a moved file follow its `Move to` line.
    const nextSection = sections[index + 1];
    if (nextSection?.kind === "Move to") {
      const command = ["mv", path, nextSection.path].map(quoteShellWord).join(" ");
      return [{ kind: "execute", command, directory }];
    }
    return hunks.filter(({ lines }) => lines.length > 0).map(({ lines }) => ({
      kind: "write",
      path,
      text: joinLines(lines, "+"),
      replacedText: joinLines(lines, "-"),
    }));
  });
}

/**
 * Returns true if every line of `patch` is valid and every hunk matches its file exactly. This is
 * stricter than Codex, whose error for a failed patch quotes the offending lines.
 */
export function willPatchApply(patch: string, directory: string): boolean {
  const sections = splitSections(patch, directory);
  const hasDistinctPaths = new Set(sections.map(({ path }) => path)).size === sections.length;
  return hasDistinctPaths && /^\s*\*\*\* Begin Patch\s*\n\*\*\* \w+ File: /.test(patch) &&
    sections.every(({ kind, path, hunks }, index) => {
      if (kind === "Add File" || kind === "Delete File") {
        return hunks.length === 1 && hunks[0].lines.every((line) => line[0] === "+");
      }
      const text = readSearchableText(kind === "Move to" ? sections[index - 1].path : path);
      return text !== undefined && doHunksMatch(hunks, text);
    });
}

/** Returns true if the heading and the old lines of each of `hunks` occur in `text`, in order. */
function doHunksMatch(hunks: Hunk[], text: string): boolean {
  const content = `\n${text.replaceAll("\r\n", "\n").replace(/\n?$/, "\n")}`;
  let offset = 0;
  const skipPast = (lines: string) => {
    const index = content.indexOf(`\n${lines}\n`, offset);
    offset = index + 1 + lines.length;
    return index >= 0;
  };
  return hunks.every(({ heading, lines, isAtEnd }) =>
    lines.every((line) => /^(?:[ +-]|$)/.test(line)) &&
    (!heading || skipPast(heading)) &&
    (lines.every((line) => line[0] === "+") || skipPast(joinLines(lines, "-"))) &&
    (!isAtEnd || offset === content.length - 1)
  );
}

function splitSections(patch: string, directory: string): FileSection[] {
  const sections: FileSection[] = [];
  for (const line of patch.replace(/\r?\n\s{0,64}\*\*\* End Patch\s*$/, "").split(/\r?\n/)) {
    const [, kind, path] = FILE_HEADER.exec(line) ?? [];
    const hunks = sections.at(-1)?.hunks;
    if (kind !== undefined) {
      sections.push({ kind, path: resolve(directory, path.trim()), hunks: [{ lines: [] }] });
    } else if (hunks === undefined) continue;
    else if (/^@@(?: |$)/.test(line)) hunks.push({ heading: line.slice(3), lines: [] });
    else if (line === "*** End of File") hunks.at(-1)!.isAtEnd = true;
    else hunks.at(-1)!.lines.push(line);
  }
  return sections;
}

/** Returns the text of the context lines, which may be empty, and of those starting with `marker`. */
function joinLines(lines: string[], marker: "+" | "-"): string {
  return lines.filter((line) => line === "" || line[0] === marker || line[0] === " ")
    .map((line) => line.slice(1)).join("\n");
}
