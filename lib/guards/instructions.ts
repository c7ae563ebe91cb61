import { dirname, relative, resolve } from "pathe";
import { type CheckResult, createCheckResult, type GuardResult } from "../core/check.ts";
import { getErrorMessage } from "../core/errors.ts";
import { createScan, getIncompleteReason, type Scan } from "../core/scan.ts";
import { PROVENANCE_MESSAGES } from "../messages/provenance.ts";
import { readBoundedTextFile, tryOrUndefined } from "../platform/files.ts";
import { PENDING_CONTEXT } from "../session/lists.ts";
import { listImports } from "../text/instruction_imports.ts";
import { createNameUuid } from "../text/name_uuid.ts";
import { evaluateScan } from "./evaluate_scan.ts";
import type { GuardContext } from "./guard.ts";
import { createProjectTrust, rememberUntrustedText } from "./provenance_memory.ts";

const MAX_FILE_BYTES = 1024 * 1024;
const MAX_FILE_COUNT = 500;
const MAX_LISTED_RULES = 3;
type Category = "prompt_scan" | "pii_scan";

/** Scans the instruction files that are new or changed in this session. No hook can withhold them. */
export async function checkInstructionFiles(
  context: GuardContext,
  category: Category,
): Promise<GuardResult[]> {
  const { event, host, settings, session } = context;
  const paths = new Set(
    event.kind === "instructions"
      ? [event.path]
      : await host.listInstructionFiles?.(settings.paths, settings.environment),
  );
  const results: CheckResult[] = [];
  let fileCount = 0;
  for (const path of paths) {
    const info = tryOrUndefined(() => Deno.statSync(path));
    if (!info?.isFile) continue;
    if (++fileCount > MAX_FILE_COUNT || context.signal.aborted) {
      results.push(
        createIncompleteCheck(context, category, "there are too many instruction files"),
      );
      break;
    }
    const flag = `instructions-${category}-${
      createNameUuid(`${path} ${info.size} ${info.mtime?.getTime()}`)
    }`;
    if (tryOrUndefined(() => session.claimFlag(flag)) === false) continue;
    let text: string;
    try {
      text = readBoundedTextFile(path, MAX_FILE_BYTES) ?? "";
    } catch (error) {
      const subject = await context.redactor.formatLabel(relative(context.projectDirectory, path));
      results.push({
        ...createIncompleteCheck(context, category, getErrorMessage(error)),
        subject,
      });
      continue;
    }
    for (const target of listImports(text)) {
      paths.add(resolve(dirname(path), target.replace(/^~/, () => settings.paths.home)));
    }
    results.push(await checkFile(context, category, path, text));
  }
  if (event.kind !== "instructions") return results;
  session.appendItems(
    PENDING_CONTEXT,
    results.flatMap(({ modelMessage }) => modelMessage ? { modelMessage } : []),
  );
  return results.map((result) => ({ ...result, modelMessage: undefined }));
}

async function checkFile(
  context: GuardContext,
  category: Category,
  path: string,
  text: string,
): Promise<CheckResult> {
  const { settings, redactor, projectDirectory } = context;
  const isInjectionScan = category === "prompt_scan";
  const messages =
    PROVENANCE_MESSAGES[settings.language][isInjectionScan ? "injectedFile" : "credentialFile"];
  const label = relative(projectDirectory, path);
  const check = await evaluateScan(context, {
    category,
    source: "instruction_file",
    label,
    scan: isInjectionScan
      ? await (await import("../ledger/scan/instructions.ts")).scanInstructions(
        text,
        context.builtinEngine,
      )
      : await scanCredentials(context, text),
    mode: getMode(context, category),
    protectMode: "warn",
    getExceptionSubject: () => ({ path }),
    getAction: (mode, findings) => mode === "observe" || findings.length === 0 ? "none" : "warn",
    describeAction(findings, { subject = "?" }) {
      const ruleIds = [...new Set(findings.map(({ rule }) => rule))].slice(0, MAX_LISTED_RULES)
        .join(", ");
      const notice = messages.notice(subject, ruleIds);
      return {
        notice,
        userMessage: `agent-sec: ${notice}`,
        modelMessage: messages.model(subject, ruleIds),
      };
    },
  });
  if (!isInjectionScan || settings.values["codeScanner.mode"] === "observe") return check;
  // The user's own files, outside the project, are trusted unless they contain an injection.
  const hasInjection = check.scan.findings.length > 0;
  if (hasInjection || !label.startsWith("../")) {
    if (hasInjection) createProjectTrust(context).distrustFile(path);
    await rememberUntrustedText(context, text, () => redactor.formatLabel(label));
  }
  return check;
}

async function scanCredentials({ builtinEngine }: GuardContext, text: string): Promise<Scan> {
  const scan = await builtinEngine.scanSensitive(text);
  const credentials = scan.findings.filter(({ category, severity }) =>
    category === "credential" && severity === "deny"
  );
  return createScan(credentials, getIncompleteReason(scan));
}

function createIncompleteCheck(
  context: GuardContext,
  category: Category,
  reason: string,
): CheckResult {
  return createCheckResult(
    category,
    "instruction_file",
    createScan([], reason),
    getMode(context, category),
  );
}

function getMode({ settings: { values } }: GuardContext, category: Category): string {
  return values[category === "prompt_scan" ? "promptScanner.mode" : "piiChecker.mode"];
}
