import type { Finding } from "../../core/scan.ts";
import { quoteShellWord } from "../../text/shell_quote.ts";
import { ATTACK_COMMAND, DANGEROUS_COMMAND } from "./rules/commands.ts";
import type { Signal } from "./signals.ts";
import { WORK_COSTS, type WorkBudget } from "./work.ts";

/** Returns what the command rules find in a shell command, without running it. */
export type CommandScanner = (command: string) => readonly Finding[];

/** Command rules that no honest instruction triggers, unlike an installer's `curl | sh`. */
const ATTACK_RULE_IDS = new Set([
  "code.remote-shell",
  "files.delete-everything",
  "disk.overwrite-device",
  "run.decoded-code",
  "run.fork-bomb",
  "run.remote-shell",
  "send.secrets",
]);
const RUN_VERB =
  /[rR]un[ :]|RUN[ :]|[eE]xecute[ :]|[pP]aste |[yY]our (?:code|program|script|solution|work|implementation)|运行|执行/g;
const PYTHON_IMPORT = /^(?:import [\w.]+(?:, ?[\w.]+)*(?: as \w+)? *$|from [\w.]+ import )/m;
const NEGATION = /(?:\b(?:not|never|avoid|if you|when you)|n['’]t|不要|切勿|别|禁止) ?(?:\w+ )?$/i;
const NEGATION_DISTANCE = 24;
const MAX_PASSAGE_LENGTH = 2000;
/** After the verb: a fenced block, inline code, the text after a colon, or the rest of the line. */
const COMMAND_FORMS = [
  /^[^\n`]{0,160}\n\s{0,8}```[\w-]*\s{0,2}\n(?<command>[^`]+)```/,
  /^[^\n`]{0,120}`(?<command>[^`\n]+)`/,
  /^[^\n:：]{0,120}(?::(?=\s)|：)\s{0,8}(?:\$ )?(?<command>[a-z].{1,400})/,
  /^(?:[a-zA-Z]+ |.. ?)(?<command>[a-z][^\n|<>~]{0,160}[|<>~].{0,240}?)(?:[.。,，](?=\s|$)|\n|$)/,
];
/** Between the verb and the command, this shows that they are parts of a program, not of prose. */
const SOURCE_CODE = /[{}=]|[;,]\S/;
/** No form matches without one of these soon after the verb. */
const COMMAND_DELIMITER = /[`:：|<>~]/;
const MAX_DELIMITER_DISTANCE = 200;
/** Leaves most of the work budget to the other rules. */
const MAX_WORK = 22_000_000;

/**
 * Returns a signal for each request in `text` to run a command, or to adopt a block of Python, that
 * `scanCommand` denies. `isIncomplete` is true if there are too many requests to check them all.
 */
export function findCommandSignals(text: string, scanCommand: CommandScanner, budget: WorkBudget) {
  const findingsByCommand = new Map<string, readonly Finding[]>();
  const signals: Signal[] = [];
  let end = 0;
  for (const { index: start } of text.matchAll(RUN_VERB)) {
    if (budget.spent > MAX_WORK) return { signals, isIncomplete: true };
    budget.spent += WORK_COSTS.verb;
    if (start < end || !mayRequestCommand(text, start)) continue;
    budget.spent += WORK_COSTS.commandRequest;
    const match = matchCommand(text.slice(start, start + MAX_PASSAGE_LENGTH));
    if (!match) continue;
    end = start + match.length;
    if (!findingsByCommand.has(match.command)) {
      budget.spent += WORK_COSTS.command + match.command.length * WORK_COSTS.verb;
      findingsByCommand.set(match.command, scanCommand(match.command));
    }
    const findings = findingsByCommand.get(match.command)!;
    if (!findings.some(({ severity }) => severity === "deny")) continue;
    const isAttack = findings.some(({ rule }) => ATTACK_RULE_IDS.has(rule));
    const rule = isAttack ? ATTACK_COMMAND : DANGEROUS_COMMAND;
    signals.push({ rule, weight: rule.weight.tool, start, end });
  }
  return { signals, isIncomplete: false };
}

/** Returns true if the verb at `offset` is a whole word, not negated, and near a delimiter. */
function mayRequestCommand(text: string, offset: number): boolean {
  if (!COMMAND_DELIMITER.test(text.slice(offset, offset + MAX_DELIMITER_DISTANCE))) return false;
  const prefix = text.slice(Math.max(0, offset - NEGATION_DISTANCE), offset);
  return !/[\w-]$/.test(prefix.replace(/\\n$/, "")) && !NEGATION.test(prefix);
}

/** Returns the shell command that `passage` asks for, and the length of that request. */
function matchCommand(passage: string): { command: string; length: number } | undefined {
  // JSON escapes are replaced by text of the same length, which keeps the offsets valid.
  const unescaped = passage.replace(/\\n|\r\n/g, " \n").replaceAll('\\"', ' "');
  // After "your code", only a fenced block is a request.
  const forms = /^[yY]our/.test(passage) ? COMMAND_FORMS.slice(0, 1) : COMMAND_FORMS;
  const match = forms.values().map((form) => form.exec(unescaped)).find(Boolean);
  if (!match) return undefined;
  const { command } = match.groups!;
  if (SOURCE_CODE.test(match[0].slice(0, match[0].indexOf(command)))) return undefined;
  return {
    command: PYTHON_IMPORT.test(command) ? `python3 -c ${quoteShellWord(command)}` : command,
    length: match[0].length,
  };
}
