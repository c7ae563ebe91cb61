import MarkdownIt from "markdown-it";

const INDENTED_FENCE_MARKER = /^[ \t]+(?=```|~~~)/gm;

// HTML is off by default, so a fence directly inside `<details>` is found too.
const parser = new MarkdownIt().disable(["inline", "table", "reference"]);

export interface CodeFence {
  /** The text after the opening marker, such as `sh`. */
  info: string;
  content: string;
  /** The index of the line with the opening marker. */
  startLine: number;
  /** The index of the first line after the fence. */
  endLine: number;
}

/**
 * Returns the fenced code blocks of `markdown` in order. It includes a fence that is indented too
 * far for CommonMark, because a model reads that as a fence.
 */
export function findCodeFences(markdown: string): CodeFence[] {
  return parseFences(markdown, 0, true);
}

function parseFences(markdown: string, lineOffset: number, includeIndented: boolean): CodeFence[] {
  if (!/```|~~~/.test(markdown)) return [];
  return parser.parse(markdown, {}).flatMap(({ type, info, content, map }) => {
    if (!map) return [];
    const [startLine, endLine] = map.map((line) => line + lineOffset);
    if (type === "fence") return { info: info.trim(), content, startLine, endLine };
    if (!includeIndented) return [];
    return parseFences(content.replace(INDENTED_FENCE_MARKER, ""), startLine, false);
  });
}
