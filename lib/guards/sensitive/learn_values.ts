import type { TypedFinding, ValueScan } from "../../core/scan.ts";
import { createBuiltinEngine } from "../../engines/builtin.ts";
import { getFileStamp, tryOrUndefined } from "../../platform/files.ts";
import { listDecodedForms } from "../../redaction/encoded_forms.ts";
import { isDistinctiveValue } from "../../redaction/known_values.ts";
import { listEnvFiles } from "../../workspace/env_files.ts";
import { readSearchableText } from "../../workspace/searchable_text.ts";
import type { GuardContext } from "../guard.ts";

const MAX_ENV_FILE_BYTES = 1024 * 1024;
/** Deep enough for `apps/NAME/.env`. Only the first event of a session searches subdirectories. */
const ENV_SEARCH_DEPTH = 2;

/** Makes the credentials among `findings` known values of the agent session. */
export function learnCredentials(
  findings: readonly TypedFinding[],
  scan: ValueScan,
  { knownValues, projectDirectory }: GuardContext,
  includesRandomStrings = false,
): void {
  knownValues.addValues(findings.flatMap((finding) => {
    if (finding.severity !== "deny" || finding.isTestValue) return [];
    // Outside a `.env` file, a random string can be a commit id, which must stay usable.
    if (finding.type === "random_string" && !includesRandomStrings) return [];
    const value = scan.getValue(finding) ?? "";
    // A random name in the project's own path is in most tool calls, and the model knows it.
    if (finding.type === "random_string" && projectDirectory.includes(value)) return [];
    // A password manager prints the password on a line of its own.
    const lines = value.split(/\r?\n/).filter((line) => /^\S+$/.test(line)).slice(0, 100);
    return [value, ...listDecodedForms(value), ...lines].filter(isDistinctiveValue).map((each) => ({
      ...finding,
      value: each,
    }));
  }));
}

/** Makes the credentials in the project's new and changed `.env` files known values. */
export async function learnEnvFiles(context: GuardContext): Promise<void> {
  const { knownValues, session, settings, projectDirectory } = context;
  const isFirstSearch = tryOrUndefined(() => session.claimFlag("env-search")) ?? false;
  const stampsByPath = knownValues.getEnvFileStamps();
  const paths = listEnvFiles(projectDirectory, isFirstSearch ? ENV_SEARCH_DEPTH : 0);
  for (const path of new Set([...paths, ...stampsByPath.keys()])) {
    const stamp = getFileStamp(path);
    if (stamp === undefined || stamp === stampsByPath.get(path)) continue;
    const text = readSearchableText(path, MAX_ENV_FILE_BYTES) ?? "";
    const engine = createBuiltinEngine(settings);
    engine.declareSecretText(text, { format: "document" });
    const scan = await engine.scanSensitive(text);
    learnCredentials(scan.findings, scan, context, true);
    knownValues.addEnvFile(path, stamp);
  }
}
