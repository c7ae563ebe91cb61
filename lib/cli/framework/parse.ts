import { parseArgs } from "@std/cli";
import { closest } from "fastest-levenshtein";
import { escapeControlCharacters } from "../../text/control_characters.ts";
import {
  type CommandContext,
  type CommandDefinition,
  loadCommand,
  type OptionDefinition,
  takesValue,
  UsageError,
} from "./command.ts";
import { parseChoice } from "./values.ts";

/** The command that a command line selects. */
export interface ResolvedCommand {
  command: CommandDefinition;
  /** The names of the subcommands that lead to `command`. */
  path: string[];
  /** The remaining arguments. */
  args: string[];
}

/** Follows the operands of `args` from `command` to the innermost subcommand that they name. */
export async function resolveCommand(
  command: CommandDefinition,
  args: string[],
  path: string[] = [],
): Promise<ResolvedCommand> {
  const { subcommands = {} } = command;
  const index = findFirstOperandIndex(command, args);
  if (index < 0 || !Object.hasOwn(subcommands, args[index])) return { command, path, args };
  const subcommand = await loadCommand(subcommands[args[index]]);
  return resolveCommand(subcommand, args.toSpliced(index, 1), [...path, args[index]]);
}

/** Returns true if `args` has `--help` or `-h` as an option, and not as the value of one. */
export function isHelpRequested({ command, args }: ResolvedCommand): boolean {
  return splitArguments(command, args).some(({ text }) => text === "--help" || text === "-h");
}

/** Validates the arguments against the command's declaration, and converts the options' values. */
export function parseArguments(
  { command, args }: ResolvedCommand,
): Pick<CommandContext, "options" | "operands"> {
  const definitions = Object.entries(command.options ?? {});
  // A misspelled subcommand is a more useful error than the options that were meant for it.
  const index = findFirstOperandIndex(command, args);
  if (index === 0 && command.subcommands && !command.operands) {
    throw createUnknownCommandError(command, args[0]);
  }
  const listNames = (hasValue: boolean) =>
    definitions.filter(([, option]) => takesValue(option) === hasValue).map(([name]) =>
      toParserKey(name)
    );
  const parsed: { _: unknown[]; [name: string]: unknown } = parseArgs(
    normalizeArguments(command, args),
    {
      string: ["_", ...listNames(true)],
      boolean: listNames(false),
      unknown: (argument: string) => {
        if (!/^-./.test(argument)) return true;
        throw new UsageError(
          `unknown option ${escapeControlCharacters(argument.split(/[=\s]/)[0])}`,
        );
      },
    },
  );
  const operands = parsed._.map(String);
  validateOperands(command, operands);
  const options = definitions.map(([name, option]) => [
    name,
    takesValue(option)
      ? parseValue(name, option, parsed[name] as string)
      : parsed[toParserKey(name)],
  ]);
  return { options: Object.fromEntries(options), operands };
}

/** Returns the error for `name`, which is none of the subcommands of `command`. */
export function createUnknownCommandError(
  { subcommands = {} }: CommandDefinition,
  name: string,
): UsageError {
  const nearestName = closest(name.slice(0, 64), Object.keys(subcommands));
  return new UsageError(`unknown command; did you mean ${nearestName}`);
}

function parseValue(name: string, option: OptionDefinition, given: string | undefined): unknown {
  const text = given ?? option.default;
  if (text === undefined) {
    if (option.required) throw new UsageError(`--${name} is required`);
    return undefined;
  }
  if (option.parse) return option.parse(text, `--${name}`);
  return option.choices ? parseChoice(text, `--${name}`, option.choices) : text;
}

function validateOperands(command: CommandDefinition, operands: string[]): void {
  const { operands: declared = [], subcommands } = command;
  if (subcommands && declared.length === 0 && (operands.length > 0 || !command.run)) {
    if (operands.length > 0) throw createUnknownCommandError(command, operands[0]);
    throw new UsageError(`expected one of ${Object.keys(subcommands).join(", ")}`);
  }
  const missing = declared.filter((operand) => !operand.startsWith("[")).slice(operands.length);
  if (missing.length > 0) throw new UsageError(`missing ${missing.join(" ")}`);
  if (operands.length > declared.length && !declared.at(-1)?.includes("...")) {
    throw new UsageError("too many arguments");
  }
}

/** One argument before `--`, or an option together with its value. */
interface Token {
  index: number;
  text: string;
  /** The declared name of the option that `text` spells. */
  name?: string;
  hasValue?: boolean;
  value?: string;
}

/** Splits `args` up to `--`. A value may start with a dash, which `parseArgs` would misread. */
function splitArguments({ options = {} }: CommandDefinition, args: string[]): Token[] {
  const tokens: Token[] = [];
  for (let index = 0; index < args.length && args[index] !== "--"; index++) {
    const text = args[index];
    const [spelling] = text.split("=", 1);
    const [name, option] = Object.entries(options).find(([name, { aliases = [] }]) =>
      [name, ...aliases].some((candidate) =>
        spelling === `--${candidate}`
      )
    ) ?? [];
    const token: Token = { index, text, name, hasValue: option && takesValue(option) };
    if (spelling !== text) token.value = text.slice(spelling.length + 1);
    else if (token.hasValue) token.value = args[++index];
    tokens.push(token);
  }
  return tokens;
}

function findFirstOperandIndex(command: CommandDefinition, args: string[]): number {
  return splitArguments(command, args).find(({ text }) => !text.startsWith("-"))?.index ?? -1;
}

/** Rewrites each option of `args` as `--name=value`, under its declared name. */
function normalizeArguments(command: CommandDefinition, args: string[]): string[] {
  const tokens = splitArguments(command, args);
  const seenNames = new Set<string>();
  const normalized = tokens.flatMap(({ text, name, hasValue, value }) => {
    if (name === undefined) return text;
    if (!hasValue) return `--${toParserKey(name)}${value === undefined ? "" : `=${value}`}`;
    if (seenNames.has(name)) throw new UsageError(`--${name} is given twice`);
    seenNames.add(name);
    if (value === undefined) throw new UsageError(`--${name} needs a value`);
    return value === "" ? [`--${name}`, ""] : `--${name}=${value}`;
  });
  const separatorIndex = args.findIndex((text, index) =>
    text === "--" && !tokens.some((token) => token.index === index - 1 && isFollowedByValue(token))
  );
  return separatorIndex < 0 ? normalized : [...normalized, ...args.slice(separatorIndex)];
}

/** `parseArgs` would read a flag such as `--no-baseline` as the negation of another flag. */
function toParserKey(name: string): string {
  return name.replace(/^no-/, "no_");
}

function isFollowedByValue({ text, hasValue }: Token): boolean {
  return hasValue === true && !text.includes("=");
}
