import { Call, type Code } from "../analysis/call.ts";
import { createRootScope } from "../analysis/scope.ts";
import { createSymbolicValue, deriveSymbolicValue } from "../analysis/symbolic_values.ts";
import type { Walker } from "../analysis/walker.ts";

const TOKEN = /'[^']*'|"[^"]*"|&&|\|\||[|;&\n(){}]|[^\s'"|;&(){},]+/g;
const HOME = /^(?:~|\$HOME|\$env:(?:USERPROFILE|HOME)|%USERPROFILE%)(?=[\\/]|$)/i;
const TEMPORARY = /^(?:\$env:TE?MP|%TE?MP%)(?=[\\/]|$)/i;
/** The pipeline item in a `ForEach-Object` block. */
const CURRENT_ITEM = /^"?\$(?:_|PSItem)(?:\.(?:FullName|Name|Id|PSPath))?"?$/i;
const VARIABLE = /\$(?:env:)?(?!true|false)(\w+)|%(\w+)%/gi;

/** The words of the statement being parsed, and its piped input. */
interface Statement {
  words: string[];
  input?: string;
}

/**
 * Records the calls that PowerShell or `cmd` code would make. It supports only words, quotes, pipes
 * and brackets: the output of a bracket becomes a word of the enclosing statement.
 */
export function translateWindowsCode(
  { context }: Call,
  code: Code,
  { runner, budget }: Walker,
): void {
  const scope = { ...createRootScope(context.pathContext), context };
  const outer: Statement[] = [];
  let current: Statement = { words: [] };
  const finishStatement = () => {
    const { words, input } = current;
    current = { words: [] };
    if (words.some((word) => /\.Download(?:String|Data)$/i.test(word))) {
      const program = words[0].toLowerCase();
      if (program !== "iex" && program !== "invoke-expression") {
        return createSymbolicValue("download");
      }
      words.splice(1, Infinity, createSymbolicValue("download"));
    }
    // PowerShell prints a bare value, where Bash would run it.
    if (words.length === 0 || /^[\uE001-\uE008]/.test(words[0])) {
      return deriveSymbolicValue(words.join(""));
    }
    return budget.chargeText(runner.runCall(new Call(words, scope.context, {}, input), scope));
  };
  const closeBracket = () => {
    const output = finishStatement();
    current = outer.pop() ?? current;
    current.words.push(deriveSymbolicValue(output));
  };
  for (const [token] of code.text.matchAll(TOKEN)) {
    if (token === "(" || token === "{") {
      outer.push(current);
      current = { words: [] };
    } else if (token === ")" || token === "}") closeBracket();
    else if (token === "|") current = { input: finishStatement(), words: [] };
    else if (/^[;&|\n]/.test(token)) finishStatement();
    else {
      const item = CURRENT_ITEM.test(token) ? outer.at(-1)?.input : undefined;
      current.words.push(item ?? expandWord(token, context.pathContext.home));
    }
  }
  while (outer.length > 0) closeBracket();
  finishStatement();
}

function expandWord(token: string, home: string): string {
  return token.replace(/^["']|["']$/g, "")
    .replace(HOME, () => home)
    .replace(TEMPORARY, "/tmp")
    .replace(VARIABLE, (_, name, batchName) => createSymbolicValue("value", name ?? batchName))
    .replaceAll("\\", "/");
}
