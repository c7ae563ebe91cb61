/** The first release of Qwen Code that can replace a tool's input and output. */
export const MINIMUM_HOST_VERSION = "0.35.1";

/** Returns true if `version`, such as `0.36.0-preview.1`, is {@link MINIMUM_HOST_VERSION} or later. */
export function isSupportedHostVersion(version: string): boolean {
  const [release] = version.match(/\d+\.\d+\.\d+/) ?? [];
  if (release === undefined) return false;
  const minimum = MINIMUM_HOST_VERSION.split(".").map(Number);
  const differences = release.split(".").map((part, index) => Number(part) - minimum[index]);
  return (differences.find((difference) => difference !== 0) ?? 0) >= 0;
}
