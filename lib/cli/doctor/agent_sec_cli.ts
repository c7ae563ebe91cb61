import type { Settings } from "../../config/table.ts";
import { createFailure, createSuccess, type Diagnostic } from "../../core/diagnostic.ts";
import { getIncompleteReason } from "../../core/scan.ts";
import { createBuiltinEngine } from "../../engines/builtin.ts";
import { createCliClient, createCliEngine } from "../../engines/cli/mod.ts";
import { CLI_PROGRAM } from "../../engines/cli/programs.ts";
import { DOCTOR_MESSAGES } from "../../messages/doctor.ts";
import { getCliCommand } from "../../platform/executables.ts";
import { findOnPath } from "../../platform/find_on_path.ts";
import { Redactor } from "../../redaction/redactor.ts";

/** Sends agent-sec-cli a scan. Finding it is not enough: newer versions need a running daemon. */
export async function diagnoseCliEngine(settings: Settings): Promise<Diagnostic[]> {
  const messages = DOCTOR_MESSAGES[settings.language];
  const { engine } = settings.values;
  const path = findOnPath(CLI_PROGRAM, settings.environment);
  if (engine === "builtin" || (engine === "auto" && path === undefined)) {
    return [createSuccess("cli", path === undefined ? messages.cliAbsent : messages.cliUnused)];
  }
  const cliEngine = createCliEngine(
    createCliClient({ settings }),
    settings,
    new Redactor(createBuiltinEngine(settings)),
  );
  const request = { command: "true", directory: settings.paths.project, isSessionTainted: false };
  const cause = getIncompleteReason(await cliEngine.scanCommand(request));
  if (cause === undefined) return [createSuccess("cli", messages.cliResponds(path ?? CLI_PROGRAM))];
  return [createFailure(
    "cli",
    engine === "cli" ? messages.cliFailedAlone(cause) : messages.cliFailed(cause),
    messages.cliFailedFix(`${getCliCommand()} config set engine builtin`),
  )];
}
