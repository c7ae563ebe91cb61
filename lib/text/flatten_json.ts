/** Returns the strings in `value`, one a line, each after its key. A string is returned unchanged. */
export function flattenJson(value: unknown): string {
  if (typeof value === "string") return value;
  const lines: string[] = [];
  // An explicit stack, because values may nest deeper than calls can.
  const pending: [label: string, value: unknown][] = [["", value]];
  for (let next; (next = pending.pop());) {
    const [label, item] = next;
    if (item === null || item === undefined) continue;
    if (typeof item !== "object") lines.push(`${label}${item}`);
    else if (Array.isArray(item)) {
      for (let index = item.length; index-- > 0;) pending.push([label, item[index]]);
    } else {
      if (label !== "") lines.push(label);
      for (const [key, inner] of Object.entries(item).reverse()) pending.push([`${key}: `, inner]);
    }
  }
  return lines.join("\n");
}
