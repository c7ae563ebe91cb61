import type { HostProtection } from "../../../core/host_protection.ts";
import type { Call } from "../analysis/call.ts";

/** Returns the host that `call` starts, or undefined if its program is not a host. */
export function findHost({ program, argv, context }: Call): HostProtection | undefined {
  return context.pathContext.hosts.find(({ commandLine }) =>
    commandLine.programs.includes(program) ||
    commandLine.entryScripts.some((suffix) => argv[0]?.endsWith(suffix))
  );
}
