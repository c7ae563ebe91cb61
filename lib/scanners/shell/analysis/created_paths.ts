import { getBaseName } from "../paths/path_context.ts";
import type { Call } from "./call.ts";

/** Returns the absolute paths of the directories that `call` creates. */
export function listCreatedPaths(call: Call): string[] {
  return listCreatedNames(call).map((name) => call.resolvePath(name));
}

function listCreatedNames(call: Call): string[] {
  const { program, args } = call;
  if (program === "mkdir") return call.getOperands("-m");
  if (program === "venv" || program === "virtualenv") return call.getOperands("-p --python");
  if (program === "unzip") return call.getOptionValues("-d");
  if (program === "cp") {
    return call.hasFlag("-r", "-R", "-a") ? call.getOperands().slice(1).slice(-1) : [];
  }
  if (program.startsWith("create-")) return call.getOperands().slice(0, 1);
  if (args[0] === "new" || args[0] === "init") return call.getOperands().slice(1, 2);
  if (program !== "git" || args[0] !== "clone") return [];
  const [, source = "", directory] = call.getOperands("-b --branch --depth");
  return [directory ?? getBaseName(source).replace(/\.git$/, "")];
}
