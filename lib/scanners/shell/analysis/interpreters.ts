import { type Call, type Code, isFlag } from "./call.ts";
import { createSymbolicValue } from "./symbolic_values.ts";

interface Interpreter {
  language: Code["language"];
  /** Matches the option that is followed by program text. */
  inlineOption: RegExp;
  /** Matches the other options that take the next word. */
  valueOption?: RegExp;
}

const SHELL: Interpreter = {
  language: "shell",
  inlineOption: /^(?:-(?=[a-zA-Z]+$).*c|--command$)/,
  valueOption: /^(?:[-+][a-z]*[oO]|--rcfile|--init-file)$/,
};
const NODE: Interpreter = {
  language: "node",
  inlineOption: /^(?:-p?e|-p|--eval|--print|eval)$/,
  valueOption: /^(?:-r|--require|--import|--loader|--input-type)$/,
};
const SCRIPTING: Interpreter = {
  language: "other",
  inlineOption: /^-\w*[eE]$/,
  valueOption: /^-[Ir]$/,
};
const WINDOWS: Interpreter = {
  language: "windows",
  inlineOption: /^(?:-c(?:om\w*)?|\/\/?[ck])$/i,
  valueOption: /^-(?:ex\w*|ep|w\w*)$/i,
};

const INTERPRETERS = new Map<string, Interpreter>([
  ...[
    "sh",
    "bash",
    "zsh",
    "dash",
    "ksh",
    "ash",
    "fish",
    "csh",
    "tcsh",
    "mksh",
    "rbash",
    "yash",
    "nu",
    "source",
    ".",
    "at",
  ]
    .map((name) => [name, SHELL] as const),
  ...["node", "deno", "bun", "tsx", "ts-node"].map((name) => [name, NODE] as const),
  ...["perl", "ruby", "lua", "rscript", "julia", "osascript", "elixir"].map((name) =>
    [name, SCRIPTING] as const
  ),
  ...["pwsh", "powershell", "cmd"].map((name) => [name, WINDOWS] as const),
  ["python", { language: "python", inlineOption: /^-[A-Za-z]{0,4}c$/, valueOption: /^-[WX]$/ }],
  ["expect", { language: "shell", inlineOption: /^-c$/ }],
  ["php", { language: "other", inlineOption: /^-r$/, valueOption: /^-d$/ }],
]);

interface Interpretation {
  code?: Code;
  /**
   * `$0` and the arguments of `code`, or the command line of a script whose contents are unknown.
   */
  argv: readonly string[];
  language?: Code["language"];
}

/**
 * Returns the code that `call` would interpret. `getFileContents` returns the files that the
 * command has written.
 */
export function interpretCall(
  call: Call,
  getFileContents: (path: string) => string | undefined,
): Interpretation | undefined {
  const { program, args, stdin } = call;
  const createShellResult = (text: string): Interpretation => ({
    code: { language: "shell", text },
    argv: [],
  });
  if (program === "eval") return createShellResult(args.join(" "));
  if (program === "trap") return createShellResult(call.getOperands()[0] ?? "");
  if (program === "iex") {
    return { code: { language: "windows", text: args.join(" ") || (stdin ?? "") }, argv: [] };
  }
  if (program === "awk") return { code: { language: "other", text: args.join("\n") }, argv: [] };
  const interpreter = INTERPRETERS.get(program);
  if (interpreter === undefined) {
    const text = call.argv[0]?.includes("/") ? getFileContents(call.argv[0]) : undefined;
    return text === undefined
      ? undefined
      : { code: { language: detectScriptLanguage(text), text }, argv: call.argv };
  }
  const { language, inlineOption, valueOption } = interpreter;
  const createResult = (text: string | undefined, argv: readonly string[]): Interpretation => ({
    code: text === undefined ? undefined : { language, text },
    argv,
    language,
  });
  for (let index = 0; index < args.length; index++) {
    const arg = args[index];
    if (interpreter === WINDOWS && /^-e(?:c|nc\w*)?$/i.test(arg)) {
      return createResult(createSymbolicValue("decoded"), []);
    }
    if (interpreter === WINDOWS && (inlineOption.test(arg) || /^\w+-\w+(?: |$)|^\w+ /.test(arg))) {
      return createResult(args.slice(inlineOption.test(arg) ? index + 1 : index).join(" "), []);
    }
    if (inlineOption.test(arg)) {
      do index++; while (/^--?[a-z]*$/.test(args[index] ?? ""));
      return createResult(args[index], args.slice(index + 1));
    }
    if (interpreter === SHELL && arg === "-n") return undefined;
    if (arg === "-m" && language === "python") {
      return createResult(undefined, args.slice(index + 1));
    }
    if (arg === "-" || arg === "/dev/stdin" || (arg === "-s" && interpreter === SHELL)) break;
    if (valueOption?.test(arg)) index++;
    else if (interpreter === NODE && /^[a-z]+$/.test(arg)) {
      // A subcommand of Deno or Bun, such as `fmt` or `install`, is not the program of that name.
      if (arg !== "run") return undefined;
    } else if (!isFlag(arg) && program !== "at") {
      return createResult(
        arg.includes("://") ? createSymbolicValue("download") : getFileContents(arg),
        args.slice(index),
      );
    }
  }
  return createResult(stdin, []);
}

/** Returns the language that the shebang line of `script` selects, and by default `shell`. */
export function detectScriptLanguage(script: string): Code["language"] {
  const interpreterName = /^#!.{0,60}?(python|node|deno|bun|tsx|perl|ruby|php)/.exec(script)?.[1];
  return INTERPRETERS.get(interpreterName ?? "sh")!.language;
}
