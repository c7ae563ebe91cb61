import type { Entry } from "./sections.ts";

/** The separator between the agent names of an entry and its description. */
const DESCRIPTION = /[:：(（|—–→]| -+>? /;

/** Returns the candidate agent names in an Active Agents entry, in lower case. */
export function extractAgentNames([{ text }]: Entry): string[] {
  const entry = text.toLowerCase();
  const [leadingText] = entry.replace(/^\s*(?:[-*+|#]+|\d+[.)])?/, "").split(DESCRIPTION, 1);
  const files = Array.from(entry.matchAll(/agents[/\\]([^/\\\s]+)\.md/g), ([, name]) => name);
  const words = leadingText.split(/[\s,，、*`@[\]]+/).map((word) => word.replace(/\.md$/, ""));
  return [leadingText.trim(), ...words, ...files];
}
