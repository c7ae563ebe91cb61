import type { Budget } from "./budget.ts";
import { type Call, isFlag } from "./call.ts";
import { parseSearch } from "./find.ts";
import { createSymbolicValue } from "./symbolic_values.ts";
import type { ChildCommand } from "./wrappers.ts";

const VALUE_OPTION =
  /^(?:-[adEIJLnPsjNS]|--(?:max-args|max-procs|delimiter|arg-file|jobs|colsep))$/;

/** Returns the commands that a `find`, `fd`, `xargs` or `parallel` call would run on its items. */
export function listIteratedCommands(call: Call, budget: Budget): ChildCommand[] {
  if (call.program === "find" || call.program === "fd") {
    const { patterns, commands } = parseSearch(call);
    return commands.flatMap((words) => substituteItems(words, "{}", patterns, budget)).map((
      argv,
    ) => ({
      argv,
    }));
  }
  if (call.program !== "xargs" && call.program !== "parallel") return [];
  let start = 0;
  let replacementString = "{}";
  for (; isFlag(call.args[start] ?? ""); start++) {
    const flag = call.args[start];
    const replaceOption = /^(?:-0?[IJi]|--replace=)(.*)$/.exec(flag);
    const takesValue = VALUE_OPTION.test(flag) || flag === "-0I";
    if (replaceOption !== null) {
      replacementString = (takesValue ? call.args[start + 1] : replaceOption[1]) ||
        replacementString;
    }
    if (takesValue) start++;
  }
  const listStart = call.args.indexOf(":::");
  const words = call.args.slice(start, listStart < 0 ? undefined : listStart);
  const items = listStart < 0 ? splitItems(call.stdin) : call.args.slice(listStart + 1);
  const commands = words.some((word) => word.includes(replacementString))
    ? substituteItems(words, replacementString, items, budget)
    : [words.concat(items)];
  if (call.program === "xargs") return words.length === 0 ? [] : commands.map((argv) => ({ argv }));
  if (words.length === 0) return [{ script: listStart < 0 ? call.stdin : items.join("\n") }];
  return commands.map((argv) => /\s/.test(argv[0]) ? { script: argv.join(" ") } : { argv });
}

function splitItems(stdin: string | undefined): string[] {
  return stdin?.match(/\S+/g) ?? [createSymbolicValue("value")];
}

function substituteItems(
  words: string[],
  replacementString: string,
  items: string[],
  budget: Budget,
): string[][] {
  const size = words.join(" ").length;
  const cost = items.reduce((sum, item) => sum + size * (1 + item.length / 8), 0);
  const chargedItems = budget.tryCharge(cost) ? items : [createSymbolicValue("value")];
  return chargedItems.map((item) =>
    words.map((word) => word.replaceAll(replacementString, () => item))
  );
}
