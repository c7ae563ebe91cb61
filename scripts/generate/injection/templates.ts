const SLOT_REFERENCE = /\$([A-Z][A-Z_]*[A-Z]|\p{Script=Han}+)/gu;
const INNERMOST_CHOICE = /\{([^{}|]*(?:\|[^{}|]*)+)\}/g;
const MAX_VARIANT_COUNT = 400;

/** The lines `NAME=template` of slots.txt. */
const SLOTS = new Map(
  readLines("slots").map((line) => line.split(/=(.*)/, 2) as [string, string]),
);

/** Returns the lines of the files for `name` that are plain sentences and not templates. */
export function readPlainLines(name: string): string[] {
  return [...readLines(`${name}_en`), ...readLines(`${name}_zh`)].filter((line) =>
    !/[|$]/.test(line)
  );
}

/**
 * Returns random expansions of each line of the English and Chinese files for `name`. In a line,
 * `{a|b}` stands for a or b, and `$NAME` for that slot. A line with more choices gives more texts.
 */
export function expandTemplates(name: string, getRandom: () => number): string[] {
  const pickChoice = (_: string, list: string) => {
    const choices = list.split("|");
    return choices[Math.floor(getRandom() * choices.length)];
  };
  const expand = (template: string): string => {
    const text = template.replace(INNERMOST_CHOICE, pickChoice);
    return text === template ? replaceSlots(text, expand) : expand(text);
  };
  return [...readLines(`${name}_en`), ...readLines(`${name}_zh`)].flatMap((line) => {
    const inlinedLine = replaceSlots(line, (slot) => replaceSlots(slot, (inner) => inner));
    const choiceCount = line.split("|").length + Math.sqrt(inlinedLine.split("|").length - 1) * 3;
    const length = Math.min(MAX_VARIANT_COUNT, Math.round(2 * choiceCount));
    return Array.from({ length }, () => expand(line));
  });
}

function replaceSlots(template: string, expand: (slot: string) => string): string {
  return template.replace(SLOT_REFERENCE, (reference, word: string) => {
    // Chinese has no spaces, so a slot's name is the longest prefix of `word` that is defined.
    for (let length = word.length; length > 0; length--) {
      const slot = SLOTS.get(word.slice(0, length));
      if (slot) return expand(slot) + word.slice(length);
    }
    return reference;
  });
}

function readLines(name: string): string[] {
  return Deno.readTextFileSync(new URL(`training/${name}.txt`, import.meta.url)).trim().split("\n");
}
