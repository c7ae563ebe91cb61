import minimist from "minimist";

interface ParseOptions {
  string?: readonly string[];
  boolean?: readonly string[];
  alias?: Record<string, string>;
  unknown?: (argument: string) => unknown;
}

/** Replaces `parseArgs` of `@std/cli`, which was modelled on minimist. */
export function parseArgs(
  args: readonly string[],
  options: ParseOptions,
): { _: (string | number)[]; [option: string]: unknown } {
  return minimist(args, options);
}
