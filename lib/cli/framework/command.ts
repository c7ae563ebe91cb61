import type { Settings } from "../../config/table.ts";
import type { HostAdapter } from "../../hosts/adapter.ts";

/** The command line is malformed. The exit code is 2; for any other error it is 1. */
export class UsageError extends Error {}

/** An option with neither `valueName` nor `choices` is a flag. */
export interface OptionDefinition {
  description: string;
  /** The placeholder for the value in help, such as `FILE`. */
  valueName?: string;
  /** The valid values, matched in any letter case. */
  choices?: readonly string[];
  /** The text to use if the option is absent. It is validated and parsed like the user's. */
  default?: string;
  required?: boolean;
  /** Other long names of the option. */
  aliases?: readonly string[];
  /** Converts the value, or throws an error that names `optionName`. It replaces `choices` matching. */
  parse?(text: string, optionName: string): unknown;
}

export type OptionDefinitions = Readonly<Record<string, OptionDefinition>>;

type PresentValue<Option> = Option extends { parse(...args: never[]): infer Value } ? Value
  : Option extends { choices: readonly (infer Choice)[] } ? Choice
  : string;

type OptionValue<Option> = Option extends { default: string } | { required: true }
  ? PresentValue<Option>
  : Option extends { valueName: string } | { choices: readonly string[] }
    ? PresentValue<Option> | undefined
  : boolean;

/** The parsed options, typed by their definitions. */
export type OptionValues<Options> = { [Name in keyof Options]: OptionValue<Options[Name]> };

export interface CommandContext<Options = OptionDefinitions> {
  options: OptionValues<Options>;
  operands: string[];
  settings: Settings;
  host: HostAdapter;
}

/** A command's single declaration, from which parsing and help are derived. */
export interface CommandDefinition<Options = OptionDefinitions> {
  /** One line without a final period, for the list of commands. */
  summary: string;
  /** Further paragraphs for the command's own help. They are wrapped. */
  description?: string;
  /** Operands as help shows them: `KEY` is required, `[KEY]` optional, `[KEY...]` repeatable. */
  operands?: readonly string[];
  /** Returns the values that a shell offers for the first operand. */
  listOperandChoices?(): readonly string[] | Promise<readonly string[]>;
  options?: Options;
  /** Selected by the first operand. If none matches, `run` handles the command line. */
  subcommands?: Readonly<Record<string, CommandLoader>>;
  /** True if `run` reports the problems of the settings, which are otherwise printed before it. */
  reportsSettingsProblems?: boolean;
  /** The exit code for an error other than a `UsageError`. The default is 1. */
  errorExitCode?: number;
  /** Returns the exit code. A command that only groups subcommands has none. */
  run?(context: CommandContext<Options>): number | Promise<number>;
}

/** A command, or a function that imports it on demand. */
export type CommandLoader = CommandDefinition | (() => Promise<CommandDefinition>);

/** Returns `command`, with the type of `run`'s options inferred from `command.options`. */
export function defineCommand<const Options extends OptionDefinitions = Record<never, never>>(
  command: CommandDefinition<Options>,
): CommandDefinition {
  return command as CommandDefinition;
}

export function loadCommand(loader: CommandLoader): CommandDefinition | Promise<CommandDefinition> {
  return typeof loader === "function" ? loader() : loader;
}

export function takesValue({ valueName, choices }: OptionDefinition): boolean {
  return valueName !== undefined || choices !== undefined;
}
