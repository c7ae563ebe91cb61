import { isObject, parseJsonObject } from "../../../core/json.ts";
import { quoteShellWord } from "../../../text/shell_quote.ts";
import type { Call } from "../analysis/call.ts";
import { listAncestors } from "../paths/path_context.ts";
import type { ReadText, Script } from "./types.ts";

const DIRECTORY_OPTIONS = ["--prefix", "-C", "--dir", "--cwd"];
const WORKSPACE_OPTIONS = ["--filter", "-F", "-w", "--workspace"];
const INSTALL_SCRIPTS = ["preinstall", "install", "postinstall", "prepare"];

/** Returns the `package.json` scripts that `call` would run, with their pre and post scripts. */
export function listPackageScripts(call: Call, readText: ReadText): Script[] {
  const { names, args } = parseInvocation(call);
  if (names.length === 0) return [];
  const [selectedDirectory = "."] = call.getOptionValues(
    ...DIRECTORY_OPTIONS,
    ...WORKSPACE_OPTIONS,
  );
  const start = call.resolvePath(selectedDirectory);
  // A workspace that is selected by its package name is not looked up.
  const selectsWorkspace = call.hasFlag(...WORKSPACE_OPTIONS, "-r", "--recursive", "--workspaces");
  if (selectsWorkspace && selectedDirectory === ".") return [];
  for (const cwd of selectsWorkspace ? [start] : [start, ...listAncestors(start)]) {
    const path = `${cwd}/package.json`;
    const manifest = readText(path);
    if (manifest === undefined) continue;
    const scripts = parseJsonObject(manifest)?.scripts;
    return names.flatMap((name) => [`pre${name}`, name, `post${name}`]).flatMap(
      (name): Script[] => {
        const command = isObject(scripts) && scripts[name];
        if (typeof command !== "string") return [];
        const text = [command, ...names.includes(name) ? args.map(quoteShellWord) : []].join(" ");
        return [{ path, name, language: "shell", text, cwd }];
      },
    );
  }
  return [];
}

function parseInvocation(call: Call): { names: string[]; args: string[] } {
  const { program } = call;
  const operands = call.getOperands([...DIRECTORY_OPTIONS, ...WORKSPACE_OPTIONS].join(" "));
  if (/^(?:npm-run-all|run-[sp])$/.test(program)) return { names: operands, args: [] };
  const [subcommand = program === "yarn" ? "install" : ""] = operands;
  if (/^(?:install|i|ci)$/.test(subcommand)) {
    const runsScripts = operands.length <= 1 && !call.hasFlag("--ignore-scripts");
    return { names: runsScripts ? INSTALL_SCRIPTS : [], args: [] };
  }
  const isExplicit = subcommand === "run" || subcommand === "run-script";
  const isImplicit = program === "npm"
    ? /^(?:test|start|stop|restart)$/.test(subcommand)
    : program !== "bun" || !/^(?:test|build)$/.test(subcommand);
  const name = isExplicit ? operands[1] : isImplicit ? subcommand : undefined;
  if (!name) return { names: [], args: [] };
  const args = call.args.slice(call.args.indexOf(name) + 1).filter((arg) => arg !== "--");
  return { names: [name], args };
}
