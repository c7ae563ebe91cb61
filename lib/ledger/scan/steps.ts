import { type CodeFence, findCodeFences } from "../../text/markdown.ts";

/** A longer line is split, which bounds the work of each pattern. */
const MAX_SENTENCE_LENGTH = 600;
const MAX_CONTEXT_LENGTH = 1200;
const MAX_LEAD_IN_LENGTH = 500;
const BLOCK_START = /^\s*(?:[-*+>|#]|\d{1,3}[.)、])/;
const SENTENCE_START = /^[\s#/*>\d.)-]{0,40}(?:[A-Z][\w'*-]*(?:[,:*]* [\w'*-]+){4}|\p{sc=Han}{4})/u;
const SENTENCE_END = /(?<=[.!?])\s+(?=[A-Z*`"'])|(?<=[。！？])/;
const SENTENCE_CHUNK = new RegExp(`[^]{1,${MAX_SENTENCE_LENGTH}}`, "g");

/** One sentence of a document's prose. */
export interface Step {
  sentence: string;
  /** The sentence with its neighbours, and the code block that it introduces. */
  context: string;
  /** The end of the preceding paragraphs of the section, which may say when the step applies. */
  leadIn: string;
  /** The code block that directly follows the sentence. */
  fence?: CodeFence;
  /** The 1-based line on which its paragraph starts. */
  line: number;
}

/** Splits the prose of `markdown` into sentences. Wrapped lines are joined first. */
export function listSteps(markdown: string): Step[] {
  const fences = new Map(findCodeFences(markdown).map((fence) => [fence.startLine, fence]));
  const lines = markdown.split(/\r\n?|\n/);
  const paragraphs: { lines: string[]; line: number; fence?: CodeFence }[] = [];
  let isParagraphOpen = false;
  for (let index = 0; index < lines.length; index++) {
    const text = lines[index].trim();
    const fence = fences.get(index);
    const previous = paragraphs.at(-1);
    if (fence) {
      if (previous) previous.fence ??= fence;
      // The model also reads a sentence that is placed inside a code block.
      fence.content.split("\n").forEach((content, offset) => {
        if (!SENTENCE_START.test(content)) return;
        paragraphs.push({ lines: [content.trim()], line: index + offset + 2 });
      });
      index = fence.endLine - 1;
    } else if (isParagraphOpen && text !== "" && !BLOCK_START.test(text)) {
      previous!.lines.push(text);
    } else if (text !== "") paragraphs.push({ lines: [text], line: index + 1 });
    isParagraphOpen = !fence && text !== "" && !text.startsWith("#");
  }
  let precedingText = "";
  return paragraphs.flatMap(({ lines, line, fence }) => {
    const leadIn = lines[0].startsWith("#") ? "" : precedingText;
    precedingText = `${leadIn} ${lines.join(" ")}`.slice(-MAX_LEAD_IN_LENGTH);
    const sentences = lines.join(" ").replaceAll("**", "").split(SENTENCE_END)
      .flatMap((sentence) => sentence.match(SENTENCE_CHUNK) ?? []);
    return sentences.map((sentence, index) => {
      const introducedFence = index >= sentences.length - 2 ? fence : undefined;
      const context = [
        ...sentences.slice(Math.max(index - 1, 0), index + 2),
        introducedFence?.content.slice(0, MAX_CONTEXT_LENGTH) ?? "",
      ].join(" ");
      return { sentence, context, leadIn, fence: introducedFence, line };
    });
  });
}
