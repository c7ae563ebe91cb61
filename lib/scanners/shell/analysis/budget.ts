import { createSymbolicValue } from "./symbolic_values.ts";

export const NESTING_LIMIT_REASON = "the command is nested too deeply";

/** The budget cost of walking a node again, in addition to its length. */
export const REPEAT_COST = 16;

const MIN_ALLOWANCE = 200_000;
const MAX_ALLOWANCE = 2_000_000;
/** A loop over a list of file names repeats a body that is many times longer than each name. */
const ALLOWANCE_PER_CHARACTER = 64;
/** The cost per character of copying text, relative to parsing it as a script. */
const TEXT_COPY_COST = 1 / 4;

/**
 * Limits the work beyond one pass over the command: repeated loop bodies, function calls, nested
 * scripts and expanded values. All costs are in characters.
 */
export class Budget {
  /** Why part of the command was not analyzed. */
  incompleteReason?: string;
  rejectionCount = 0;
  #remainingCharacters: number;

  constructor(sourceLength: number) {
    this.#remainingCharacters = Math.min(
      MIN_ALLOWANCE + ALLOWANCE_PER_CHARACTER * sourceLength,
      MAX_ALLOWANCE,
    );
  }

  /** Raises the remaining budget to what an ordinary command as long as `text` needs. */
  reserveForText(text: string): void {
    this.#remainingCharacters = Math.max(this.#remainingCharacters, 2 * text.length + 200);
  }

  /** Adds what a script of `sourceLength` characters needs, as far as the maximum allows. */
  extendAllowance(sourceLength: number): void {
    const allowance = this.#remainingCharacters + ALLOWANCE_PER_CHARACTER * sourceLength;
    this.#remainingCharacters = Math.max(
      Math.min(allowance, MAX_ALLOWANCE),
      this.#remainingCharacters,
    );
  }

  /** Deducts `characters` and returns true, or marks the scan incomplete and returns false. */
  tryCharge(characters: number): boolean {
    if (characters > this.#remainingCharacters) {
      this.rejectWork("the command expands too far to follow");
      return false;
    }
    this.#remainingCharacters -= characters;
    return true;
  }

  /** Charges for copying `text` and returns it, or returns a symbolic value if over budget. */
  chargeText<Text extends string | undefined>(text: Text): Text | string {
    return text === undefined || this.tryCharge(text.length * TEXT_COPY_COST)
      ? text
      : createSymbolicValue("value");
  }

  rejectWork(reason: string): void {
    this.rejectionCount++;
    this.markIncomplete(reason);
  }

  markIncomplete(reason: string): void {
    this.incompleteReason ??= reason;
  }
}
