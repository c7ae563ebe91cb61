/** Returns the member of `choices` that `text` names, in any letter case. */
export function parseChoice<Choice extends string>(
  text: string,
  optionName: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((candidate) => candidate === text.trim().toLowerCase());
  if (choice === undefined) throw new Error(`${optionName} must be one of ${choices.join(", ")}`);
  return choice;
}

export function parseNonNegativeInteger(text: string, optionName: string): number {
  if (!/^\d+$/.test(text.trim())) throw new Error(`${optionName} must be a whole number`);
  return Number(text);
}
