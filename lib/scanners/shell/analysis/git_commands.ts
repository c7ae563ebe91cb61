import { findGitAlias } from "../scripts/scripts.ts";
import { type Call, isFlag } from "./call.ts";
import type { ChildCommand } from "./wrappers.ts";

const VALUE_OPTIONS = ["-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env"];
/** Git ignores an alias with the name of a built-in command. These are the most used ones. */
const BUILTIN_SUBCOMMAND =
  /^(?:add|branch|checkout|clean|commit|diff|fetch|log|merge|pull|push|rebase|reset|restore|rm|show|stash|status|switch|tag)$/;
const COMMAND_SETTING =
  /^(?:core\.(?:sshcommand|pager|editor|fsmonitor)|\w+\.(?:external|editor))=/i;
const COMMAND_VARIABLE = /^GIT_(?:SSH_COMMAND|PAGER|EXTERNAL_DIFF|(?:SEQUENCE_)?EDITOR)$/;

/**
 * Returns the commands that git's settings and variables make it run, and the git call itself with
 * any alias expanded and without its global options, which rules could mistake for the
 * subcommand's.
 */
export function listGitChildCommands(call: Call): ChildCommand[] {
  const { program, args, env } = call;
  if (program.startsWith("git-")) return [{ argv: ["git", program.slice(4), ...args] }];
  if (program !== "git") return [];
  let subcommandIndex = 0;
  while (isFlag(args[subcommandIndex] ?? "")) {
    subcommandIndex += VALUE_OPTIONS.includes(args[subcommandIndex]) ? 2 : 1;
  }
  const [subcommand, ...rest] = args.slice(subcommandIndex);
  const globalOptions = args.slice(0, subcommandIndex);
  const getSettingValue = (configEntry: string) => configEntry.slice(configEntry.indexOf("=") + 1);
  const childCommands: ChildCommand[] = [
    ...globalOptions.filter((configEntry) => COMMAND_SETTING.test(configEntry)).map(
      getSettingValue,
    ),
    ...Object.keys(env).filter((name) => COMMAND_VARIABLE.test(name)).map((name) => env[name]),
  ].map((script) => ({ script }));
  if (subcommand === undefined || call.isDryRun) return childCommands;
  if (subcommandIndex === 0 && subcommand === "mv") {
    // Only with --force does it replace an existing file, as `mv` does.
    const replacesTarget = call.hasFlag("-f", "--force") && !call.hasFlag("-n");
    return replacesTarget ? [{ argv: ["mv", "--", ...call.getOperands().slice(1)] }] : [];
  }
  if (subcommandIndex === 0) {
    const definition = BUILTIN_SUBCOMMAND.test(subcommand)
      ? undefined
      : findGitAlias(call, subcommand);
    const isExpanded = definition !== undefined && definition.split(" ")[0] !== subcommand;
    return isExpanded
      ? [...childCommands, { argv: ["git", "-c", `alias.${subcommand}=${definition}`, ...args] }]
      : childCommands;
  }
  const alias = globalOptions.find((configEntry) => configEntry.startsWith(`alias.${subcommand}=`));
  const expansion = alias === undefined ? subcommand : getSettingValue(alias);
  const directoryIndex = globalOptions.lastIndexOf("-C");
  const cwd = directoryIndex < 0 ? undefined : globalOptions[directoryIndex + 1];
  return childCommands.concat(
    expansion.startsWith("!")
      ? { script: [expansion.slice(1), ...rest].join(" "), cwd }
      : { argv: ["git", ...expansion.split(" "), ...rest], cwd },
  );
}
