import { createPathContext, resolvePath } from "./paths/path_context.ts";
import { getSecretFileFormat } from "./secret_sources/files.ts";
import { traceSecrets } from "./secret_sources/tracer.ts";
import type { SecretFormat, SecretUsage } from "./secret_sources/types.ts";
import type { ShellContext } from "./types.ts";

export type { SecretFormat, SecretSource, SecretUsage } from "./secret_sources/types.ts";

/** Returns the secret sources that `command` reads, split by whether they reach its output. */
export function analyzeSecretUsage(command: string, context: ShellContext): SecretUsage {
  return traceSecrets(command, context);
}

/** Returns the format of the file at `path`, or undefined if it is not a secret file. */
export function classifySecretFile(path: string, context: ShellContext): SecretFormat | undefined {
  const pathContext = createPathContext(context);
  const expandedPath = path.replace(/^~(?=[\\/])/, () => pathContext.home);
  return getSecretFileFormat(resolvePath(pathContext.workingDirectory, expandedPath), pathContext);
}
