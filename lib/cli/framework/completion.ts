import { type CommandDefinition, takesValue } from "./command.ts";
import { listCommands } from "./tree.ts";

export const SHELLS = ["bash", "zsh", "fish"] as const;

/**
 * What to offer, keyed by a command's path such as `/config/set`. All words are declared names and
 * choices, which need no quoting. Where there are none, the shell completes file names.
 */
interface CompletionTable {
  paths: string[];
  /** The words for each `PATH --OPTION` that takes a value. */
  values: [key: string, words: string[]][];
  options: [path: string, words: string[]][];
  operands: [path: string, words: string[]][];
}

/** Returns a script that completes the commands, options and choices of `root` in `shell`. */
export async function formatCompletionScript(
  root: CommandDefinition,
  shell: (typeof SHELLS)[number],
): Promise<string> {
  const table = await buildCompletionTable(root);
  return shell === "fish" ? formatFishScript(table) : formatBourneScript(table, shell);
}

async function buildCompletionTable(root: CommandDefinition): Promise<CompletionTable> {
  const table: CompletionTable = { paths: [], values: [], options: [], operands: [] };
  for (const { path: names, command } of await listCommands(root)) {
    const path = names.map((name) => `/${name}`).join("");
    const options = Object.entries(command.options ?? {});
    if (path !== "") table.paths.push(path);
    table.options.push([path, [...new Set([...options.map(([name]) => `--${name}`), "--help"])]]);
    const operands = [
      ...Object.keys(command.subcommands ?? {}),
      ...await command.listOperandChoices?.() ?? [],
    ];
    if (operands.length > 0) table.operands.push([path, operands]);
    for (const [name, option] of options.filter(([, option]) => takesValue(option))) {
      for (const spelling of [name, ...option.aliases ?? []]) {
        table.values.push([`${path} --${spelling}`, [...option.choices ?? []]]);
      }
    }
  }
  return table;
}

function formatBourneScript(
  { paths, values, options, operands }: CompletionTable,
  shell: "bash" | "zsh",
): string {
  const formatCases = (entries: [string, string[]][], suffix: string) =>
    entries.map(([key, words]) => `    "${key}"${suffix}) echo "${words.join(" ")}" ;;`).join("\n");
  const listWords = `# Prints the completions of $1. The other arguments are the words before it.
_agent_sec_words() {
  local current=$1 command_path= previous= word
  shift
  for word in "$@"; do
    case "$command_path/$word" in
      ${paths.join("|")}) command_path=$command_path/$word ;;
    esac
    previous=$word
  done
  case "$command_path $previous:$current" in
${formatCases(values, ":*")}
    *:-*) _agent_sec_options "$command_path" ;;
    *) _agent_sec_operands "$command_path" ;;
  esac
}
_agent_sec_options() {
  case "$1" in
${formatCases(options, "")}
  esac
}
_agent_sec_operands() {
  case "$1" in
${formatCases(operands, "")}
  esac
}`;
  return shell === "bash"
    ? `${listWords}
_agent_sec() {
  local current=\${COMP_WORDS[COMP_CWORD]}
  local words=$(_agent_sec_words "$current" "\${COMP_WORDS[@]:1:COMP_CWORD-1}")
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}
complete -o default -F _agent_sec agent-sec`
    : `#compdef agent-sec
${listWords}
_agent_sec() {
  compadd -- $(_agent_sec_words "$PREFIX" "\${(@)words[2,CURRENT-1]}") || _files
}
# From a file in fpath this script is the completion function, and otherwise it registers one.
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _agent_sec; else compdef _agent_sec agent-sec; fi`;
}

function formatFishScript({ paths, values, options, operands }: CompletionTable): string {
  const formatCases = (entries: [string, string[]][]) =>
    entries.map(([key, words]) =>
      `    case "${key}"\n      ` +
      (words.length > 0 ? `printf '%s\\n' ${words.join(" ")}` : "__fish_complete_path $current") +
      "\n      return"
    ).join("\n");
  return `function __agent_sec_words
  set -l current (commandline -ct)
  set -l command_path ""
  set -l previous ""
  for word in (commandline -opc)[2..]
    contains -- "$command_path/$word" ${paths.join(" ")}; and set command_path "$command_path/$word"
    set previous $word
  end
  switch "$command_path $previous"
${formatCases(values)}
  end
  if string match -q -- '-*' $current
    switch "$command_path"
${formatCases(options)}
    end
  end
  switch "$command_path"
${formatCases(operands)}
  end
  __fish_complete_path $current
end
complete -c agent-sec -f -a '(__agent_sec_words)'`;
}
