import { basename, dirname, join } from "pathe";
import { quoteShellWord } from "../text/shell_quote.ts";

/** Returns the absolute path of one of our executables, which share a directory. */
export function getExecutablePath(name: "agent-sec" | "agent-sec-hook"): string {
  const running = Deno.execPath();
  return join(dirname(running), basename(running).endsWith(".exe") ? `${name}.exe` : name);
}

/** Returns the command for `agent-sec` in a message: its full path, since it may not be on `PATH`. */
export function getCliCommand(): string {
  return quoteShellWord(getExecutablePath("agent-sec"));
}
