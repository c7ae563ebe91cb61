// No variable moves the administrator's config, because users and projects control variables.
const DIRECTORIES: Record<string, string> = {
  linux: "/etc/agent-sec",
  darwin: "/Library/Application Support/agent-sec",
  windows: "C:/ProgramData/agent-sec",
};

/** The directory of the administrator's config on each platform. */
export const SYSTEM_CONFIG_DIRECTORIES: readonly string[] = Object.values(DIRECTORIES);

export function getSystemConfigDirectory(operatingSystem: string): string {
  return DIRECTORIES[operatingSystem] ?? DIRECTORIES.linux;
}
