/** Cuts `text` to at most `limit` code units, never inside a character. Redact before cutting. */
export function truncateText(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const last = text.charCodeAt(limit - 2);
  const endsInsidePair = last >= 0xd800 && last <= 0xdbff;
  return `${text.slice(0, limit - (endsInsidePair ? 2 : 1))}…`;
}
