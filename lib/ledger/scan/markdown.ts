import { type CodeFence, findCodeFences } from "../../text/markdown.ts";

export type CodeLanguage = "shell" | "python" | "node";

export interface Snippet {
  language: CodeLanguage;
  source: string;
  /** The 1-based line on which it starts, if it is quoted in a document. */
  line?: number;
  /** True if it may not be code, so that a parse error is not reported. */
  isSpeculative?: boolean;
}

const FENCE_LABEL = /^\{?\.?([\w-]*)/;
const TERMINAL_LABELS = ["console", "shell-session", "shellsession", "terminal"];
const NETWORK_ADDRESS = /:\/\/|\/dev\/(?:tcp|udp)\//;

/** Returns the language for `name`, which is a fence label, a file extension or an interpreter. */
export function getLanguageByName(name: string): CodeLanguage | undefined {
  if (/^(?:(?:ba|z|k|da)?sh|shell|command)$/i.test(name)) return "shell";
  if (/^(?:pyw?|python[\d.]*)$/i.test(name)) return "python";
  if (/^(?:[cm]?[jt]s|node|deno|bun|javascript|typescript)$/i.test(name)) return "node";
}

/**
 * Returns the labelled fences of `markdown`, and any other line or code span with a network address.
 * The remaining prose is skipped, because it often names harmful commands as things to avoid.
 */
export function extractSnippets(markdown: string): Snippet[] {
  const lines = markdown.split(/\r\n?|\n/);
  const snippets: Snippet[][] = [];
  let lineIndex = 0;
  const extractFromProse = (endLine: number) => {
    for (; lineIndex < endLine; lineIndex++) {
      const codeSpans = lines[lineIndex].split(/`+/).filter((_, index) => index % 2 === 1);
      const candidates = codeSpans.length > 0 ? codeSpans : [lines[lineIndex]];
      snippets.push(
        candidates.flatMap((source) => createSpeculativeSnippets(source, lineIndex + 1)),
      );
    }
  };
  for (const fence of findCodeFences(markdown)) {
    extractFromProse(fence.startLine);
    snippets.push(extractFromFence(fence));
    lineIndex = fence.endLine;
  }
  extractFromProse(lines.length);
  return snippets.flat();
}

function extractFromFence({ info, content, startLine }: CodeFence): Snippet[] {
  const label = FENCE_LABEL.exec(info)![1];
  const language = getLanguageByName(label);
  const line = startLine + 2;
  if (language !== undefined) {
    return [{ language, source: language === "shell" ? normalizeCommand(content) : content, line }];
  }
  const lines = content.split("\n");
  if (TERMINAL_LABELS.includes(label.toLowerCase())) {
    const commands = lines.map((text) => text.startsWith("$ ") ? text : "").join("\n");
    return [{ language: "shell", source: normalizeCommand(commands), line }];
  }
  return lines.flatMap((source, index) => createSpeculativeSnippets(source, line + index));
}

function createSpeculativeSnippets(source: string, line: number): Snippet[] {
  if (!NETWORK_ADDRESS.test(source)) return [];
  return [{ language: "shell", source: normalizeCommand(source), line, isSpeculative: true }];
}

/** Removes the `$ ` prompts from `source`, and replaces each `<placeholder>` with a word. */
function normalizeCommand(source: string): string {
  return source.replace(/^\$ /gm, "").replace(/<[A-Za-z][\w ./-]{0,60}(?<=[\w.])>/g, "VALUE");
}
