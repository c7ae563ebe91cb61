import { quoteShellWord } from "../../lib/text/shell_quote.ts";
import { captureOutput } from "../toolchain/process.ts";

type EffectiveSettings = Map<string, { value: unknown; source: string }>;

/**
 * Sets `profile` through the program at `cliPath`, and prints the modes in force. Without `profile`,
 * offers `protect` on a terminal to a user who has not chosen one.
 */
export async function applyProfile(cliPath: string, profile: string | undefined): Promise<void> {
  const isUndecided = (await readSettings(cliPath)).get("profile")!.source === "default";
  profile ??= isUndecided && confirmProtection() ? "protect" : undefined;
  if (profile !== undefined) await captureOutput(cliPath, ["config", "set", "profile", profile]);

  const settings = await readSettings(cliPath);
  console.log("\nModes in force:");
  for (const [key, { value, source }] of settings) {
    if (!key.endsWith(".mode")) continue;
    const hook = key.split(".")[0];
    const isEnabled = settings.get(`${hook}.enabled`)?.value !== false;
    console.log(`  ${hook.padEnd(15)}${isEnabled ? `${value} (${source})` : "turned off"}`);
  }
  if (settings.get("profile")!.value !== "protect") {
    console.log("\nIn observe mode a scanner only records. To turn protection on, run:");
    console.log(`  ${quoteShellWord(cliPath)} config set profile protect`);
  }
}

function confirmProtection(): boolean {
  if (!Deno.stdin.isTerminal() || !Deno.stdout.isTerminal()) return false;
  console.log("\nBy default the scanners only record. The protect profile also masks secrets,");
  console.log("asks before dangerous commands and marks injections.");
  const input = prompt("Turn protection on? [Y/n]");
  return input !== null && /^(?:y|yes|)$/i.test(input.trim());
}

async function readSettings(cliPath: string): Promise<EffectiveSettings> {
  const { settings }: { settings: { key: string; value: unknown; source: string }[] } = JSON.parse(
    await captureOutput(cliPath, ["config", "--format", "json"]),
  );
  return new Map(settings.map((setting) => [setting.key, setting]));
}
