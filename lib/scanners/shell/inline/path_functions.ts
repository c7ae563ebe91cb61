import { createSymbolicValue } from "../analysis/symbolic_values.ts";
import type { Invocation } from "./invocations.ts";

/** Returns the path that the invocation evaluates to, or undefined if it is not a path function. */
export function evaluatePathFunction({ name, args, receiver }: Invocation): string | undefined {
  const parts = args.map((arg) => arg[0]);
  if (/(?:^|\.)(?:home|homedir)$/.test(name)) return "~";
  if (/(?:environ\.get|getenv|env\.get)$/.test(name)) {
    return parts[0] === "HOME" ? "~" : createSymbolicValue("value");
  }
  if (/(?:^|\.)(?:getcwd|cwd)$/.test(name)) return ".";
  if (/(?:mkdtemp(?:Sync)?|TemporaryDirectory|makeTempDir\w*)$/.test(name)) {
    return `/tmp/tmp.${createSymbolicValue("value")}`;
  }
  if (/(?:listdir|readdir(?:Sync)?)$/.test(name)) return "*";
  if (/(?:gettempdir|tmpdir)$/.test(name)) return "/tmp";
  if (/\.(?:rglob|glob|iterdir)$/.test(name) && name.includes("Path")) {
    return `${receiver}/${name.endsWith("rglob") ? "**/" : ""}${parts[0] ?? "*"}`;
  }
  if (/(?:^|\.)(?:Path|path\.(?:join|resolve|abspath)|expanduser|str|glob)$/.test(name)) {
    return parts.length > 0 ? parts.join("/") : receiver;
  }
  return /\bPath\b.*\.(?:resolve|absolute|joinpath)$/.test(name)
    ? [receiver, ...parts].join("/")
    : undefined;
}
