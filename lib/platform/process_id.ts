export function getProcessId(): number {
  return Deno.pid;
}
