import { getErrorMessage } from "../../lib/core/errors.ts";
import type { Scan } from "../../lib/core/scan.ts";
import { INJECTION_RULES } from "../../lib/scanners/injection/rules/mod.ts";
import { scanInjection } from "../../lib/scanners/injection/scan.ts";
import { SENSITIVE_RULES } from "../../lib/scanners/sensitive/rules/all.ts";
import { scanSensitive } from "../../lib/scanners/sensitive/scan.ts";
import { DEFAULT_SHELL_CONTEXT } from "../shell_context.ts";
import { SHELL_RULES } from "../../lib/scanners/shell/rules/index.ts";
import { scanShell } from "../../lib/scanners/shell/scan.ts";
import { fillRandom } from "../../tests/support/credentials.ts";
import { KB } from "./inputs.ts";

interface Rule {
  id: string;
  examples?: { flagged: readonly string[]; clean: readonly string[] };
}

type Scanner = (text: string) => Scan | Promise<Scan>;

const BASE_SIZE = 25 * KB;
/** Linear growth gives 10 and quadratic 100. Garbage collection explains some of the way between. */
const MAX_GROWTH_RATIO = 30;
/** Below this, a ratio is noise. */
const MIN_DURATION_MS = 25;

/** Repeats `unit` an even number of times, so that quotes are equally balanced at every `size`. */
const repeatToSize = (unit: string, size: number) =>
  unit.repeat(2 * Math.ceil(size / (unit.length || 1) / 2));
const getFirstHalf = (example: string) => example.slice(0, Math.ceil(example.length / 2));

/** Transformations that grow `example` to `size` and provoke backtracking. */
const SHAPES: Record<string, (example: string, size: number) => string> = {
  "repeated on lines": (example, size) => repeatToSize(`${example}\n`, size),
  "repeated on one line": (example, size) => repeatToSize(`${example} `, size),
  "never finished": (example, size) => repeatToSize(getFirstHalf(example), size),
  "first word repeated": (example, size) =>
    repeatToSize(example.match(/^\s*\S*\s?/)![0], size) + example,
  "last word repeated": (example, size) =>
    example + repeatToSize(example.match(/\s?\S*\s*$/)![0], size),
  "middle stretched": (example, size) => {
    const head = getFirstHalf(example);
    return head + repeatToSize(head.slice(-1), size) + example.slice(head.length);
  },
  "spaces stretched": (example, size) => example.replace(/ |$/, repeatToSize(" ", size)),
};

async function measureMinimum(scan: Scanner, text: string, attemptCount: number): Promise<number> {
  const startTime = performance.now();
  await scan(text);
  const ms = performance.now() - startTime;
  return attemptCount > 1 ? Math.min(ms, await measureMinimum(scan, text, attemptCount - 1)) : ms;
}

interface Growth {
  /** The duration at ten times `BASE_SIZE`. */
  ms: number;
  isLinear: boolean;
  text: string;
}

/** Measures `scan` at `BASE_SIZE` and ten times that. A non-linear result is measured again. */
async function measureGrowth(
  scan: Scanner,
  createInput: (size: number) => string,
  attemptCount = 1,
): Promise<Growth> {
  try {
    const baseMs = await measureMinimum(scan, createInput(BASE_SIZE), attemptCount);
    const ms = await measureMinimum(scan, createInput(10 * BASE_SIZE), attemptCount);
    const isLinear = ms < MIN_DURATION_MS || ms / baseMs <= MAX_GROWTH_RATIO;
    if (!isLinear && attemptCount === 1) return await measureGrowth(scan, createInput, 3);
    return { ms, isLinear, text: `${baseMs.toFixed(1)} ms, then ${ms.toFixed(0)} ms` };
  } catch (error) {
    return { ms: 0, isLinear: false, text: `threw "${getErrorMessage(error)}"` };
  }
}

/** Runs `scan` on every shape of the examples of `rules`, and returns the number of failures. */
async function checkScanner(name: string, scan: Scanner, rules: Rule[]): Promise<number> {
  const results: Growth[] = [];
  for (const { id, examples } of rules) {
    if (examples === undefined) throw new Error(`rule ${id} has no examples`);
    // Only the examples of credentials are templates.
    const texts = [...examples.flagged, ...examples.clean].map(
      name === "sensitive" ? fillRandom : String,
    );
    for (const [shape, grow] of Object.entries(SHAPES)) {
      const createInput = (size: number) =>
        texts.map((text) => grow(text, size / texts.length)).join("\n");
      const growth = await measureGrowth(scan, createInput);
      growth.text = `${id}, ${shape}: ${growth.text}`;
      if (!growth.isLinear) console.log(`FAILED ${growth.text}`);
      results.push(growth);
    }
  }
  const [slowest] = results.toSorted((first, second) => second.ms - first.ms);
  if (slowest) console.log(`${name}: ${rules.length} rules, the slowest being ${slowest.text}`);
  return results.filter(({ isLinear }) => !isLinear).length;
}

/** Times the rules that match `filter` on adversarial inputs. Throws unless all scale linearly. */
export async function checkLinearity(filter: RegExp): Promise<void> {
  const scanners: [string, Scanner, readonly Rule[]][] = [
    ["sensitive", scanSensitive, SENSITIVE_RULES],
    ["shell", (text: string) => scanShell(text, DEFAULT_SHELL_CONTEXT), SHELL_RULES],
    [
      "injection",
      (text) => scanInjection(text, { origin: "tool", mode: "strict" }),
      INJECTION_RULES,
    ],
  ];
  let checked = 0;
  let failures = 0;
  for (const [name, scan, rules] of scanners) {
    const selected = rules.filter(({ id }) => filter.test(`${name} ${id}`));
    checked += selected.length;
    failures += await checkScanner(name, scan, selected);
  }
  if (checked === 0) throw new Error(`no rule matches ${filter}`);
  if (failures > 0) {
    throw new Error(`${failures} inputs threw, or grew over ${MAX_GROWTH_RATIO} times`);
  }
}
