import { join } from "pathe";
import { formatLogFileName, MAX_FILE_BYTES } from "../../lib/audit/file_name.ts";
import { createSecurityEvent } from "../../lib/audit/security_event.ts";
import { createScan } from "../../lib/core/scan.ts";
import { CLI_PROGRAM } from "../../lib/engines/cli/programs.ts";
import { appendPrivateFile } from "../../lib/platform/files.ts";
import type { ExtensionFixture } from "../../tests/support/contract.ts";
import {
  createCommandEvent,
  createOutputEvent,
  createPromptEvent,
  createStopEvent,
} from "../../tests/support/payloads.ts";
import { requireSuccess } from "../toolchain/process.ts";
import { COMMANDS, KB, PROMPTS, readSamples } from "./inputs.ts";

export const SLOW_CLI_MS = 280;

/** Installs an agent-sec-cli stub that reports no findings after the real one's usual latency. */
export function installSlowCli(fixture: ExtensionFixture): void {
  const reply = JSON.stringify({ ok: true, verdict: "pass", findings: [], redacted_text: "" });
  const body = `#!/bin/sh\ncat >/dev/null\nsleep ${SLOW_CLI_MS / 1000}\necho '${reply}'\n`;
  fixture.writeFile(join(fixture.bin, CLI_PROGRAM), body, 0o755);
}

export const SKILL = "skill-50";

/** Writes 100 skills, gives one of them 20 files, signs it, and returns its directory. */
export async function writeSkills(fixture: ExtensionFixture): Promise<string> {
  for (let number = 0; number < 100; number++) {
    fixture.writeFile(
      `.qwen/skills/skill-${number}/SKILL.md`,
      `---\nname: skill-${number}\ndescription: Formats report ${number}\n---\n\nUse short lines.\n`,
    );
  }
  const directory = join(fixture.project, ".qwen/skills", SKILL);
  const notes = await readSamples("prose", 4 * KB, 19);
  notes.forEach((text, index) => fixture.writeFile(join(directory, `notes/${index}.md`), text));
  for (const args of [["init"], ["scan", directory], ["decide", directory, "--action", "allow"]]) {
    requireSuccess("skill-ledger", await fixture.runCli(["skill-ledger", ...args]));
  }
  return directory;
}

/** Records one short session by sending its events to the hook. */
export async function recordSession(fixture: ExtensionFixture): Promise<void> {
  const events = [
    createPromptEvent(PROMPTS[0]),
    ...[...COMMANDS, "git reset --hard"].map((command) => createCommandEvent(command)),
    createOutputEvent("done"),
    createStopEvent("Fixed."),
  ];
  for (const event of events) await fixture.sendEvent(event);
}

const DAY_MS = 24 * 60 * 60 * 1000;
const RECORDS_PER_SESSION = 1000;

/** Writes `count` checks over ten days, one in a hundred with a finding. Returns the state directory. */
export function writeLargeAuditLog(fixture: ExtensionFixture, count: number): string {
  const summary = { en: "Overwrites history on the remote", zh: "覆盖远程历史" };
  const finding = { rule: "git.force-push", severity: "deny", summary } as const;
  const launchMode = Date.now() - 10 * DAY_MS;
  const bytesByDay = new Map<string, number>();
  for (let first = 0; first < count; first += RECORDS_PER_SESSION) {
    const time = launchMode + 10 * DAY_MS * first / count;
    const ids = { session: crypto.randomUUID(), run: crypto.randomUUID() };
    const lines = Array.from({ length: RECORDS_PER_SESSION }, (_, index) => {
      const event = createSecurityEvent({
        category: "code_scan",
        source: "tool_input",
        scan: createScan(index % 100 === 0 ? [finding] : []),
        action: "none",
        protectAction: "none",
        subject: COMMANDS[index % COMMANDS.length],
      }, { ids });
      return `${JSON.stringify({ ...event, timestamp: new Date(time + index).toISOString() })}\n`;
    }).join("");
    const day = new Date(time).toISOString().slice(0, 10);
    const written = bytesByDay.get(day) ?? 0;
    const file = formatLogFileName(day, Math.floor(written / MAX_FILE_BYTES));
    appendPrivateFile(join(fixture.stateDirectory, "trail", file), lines);
    bytesByDay.set(day, written + lines.length);
  }
  return fixture.stateDirectory;
}
