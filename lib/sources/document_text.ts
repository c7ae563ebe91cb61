import { tryOrUndefined } from "../platform/files.ts";
import { decodeText, getTextEncoding } from "../text/decode.ts";

const QUESTION_MARK = 0x3f;

export interface DocumentText {
  text: string;
  /** False if `bytes` is text in an unsupported encoding. `text` then has `?` for non-ASCII bytes. */
  isValid: boolean;
}

/** Returns the text of `bytes`, or undefined for binary data, unless `isKnownText` is true. */
export function decodeDocument(bytes: Uint8Array, isKnownText = false): DocumentText | undefined {
  const isBinary = getTextEncoding(bytes) === "utf-8" && bytes.includes(0);
  if (isBinary && !isKnownText) return undefined;
  const text = tryOrUndefined(() => decodeText(bytes));
  if (text !== undefined) return { text, isValid: true };
  const ascii = bytes.filter((byte) => byte > 0).map((byte) => byte < 0x80 ? byte : QUESTION_MARK);
  return { text: decodeText(ascii), isValid: false };
}
