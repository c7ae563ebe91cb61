import type { Language } from "../core/localized.ts";
import { getIncompleteReason, getVerdict } from "../core/scan.ts";
import { createBuiltinEngine } from "../engines/builtin.ts";
import {
  type Call,
  formatSymbolicValues,
  type WorkspaceEvaluation,
} from "../engines/shell_engine.ts";
import { SCAN_MESSAGES } from "../messages/scan.ts";
import { formatLoss, formatProjectPath, WORKSPACE_MESSAGES } from "../messages/workspace.ts";
import { printLine } from "../platform/stdio.ts";
import { Redactor } from "../redaction/redactor.ts";
import { escapeControlCharacters } from "../text/control_characters.ts";
import { quoteShellWord } from "../text/shell_quote.ts";
import { truncateText } from "../text/truncate.ts";
import { defineCommand, UsageError } from "./framework/command.ts";
import { FORMAT_OPTION, printResult } from "./framework/format.ts";

const MAX_CALL_COUNT = 50;
const MAX_FILE_COUNT = 10;
const MAX_LINE_LENGTH = 200;

export const explainCommand = defineCommand({
  summary: "Show how a shell command is evaluated",
  description: "Lists the calls that the command would make in the current directory, what they " +
    "would lose in the workspace, each rule that matches, and a safer alternative. Nothing is run or recorded.",
  operands: ["'COMMAND'"],

  options: { format: FORMAT_OPTION },

  async run({ operands: [command], options, settings }) {
    if (command.trim() === "") throw new UsageError("give the command as one quoted argument");
    const { language, paths } = settings;
    const engine = createBuiltinEngine(settings);
    const redactor = new Redactor(engine);
    const explanation = await (await engine.getShellEngine())
      .evaluateOperation({ kind: "execute", command, directory: paths.project });
    // Redaction follows expansion, which may have assembled a credential from parts.
    const redactText = async (text: string) =>
      await redactor.redactText(formatSymbolicValues(text)) ?? "…";
    if (options.format === "json") {
      printResult("json", await createJsonReply(explanation, redactText, language), []);
      return 0;
    }
    const formatLine = async (line: string) =>
      truncateText(escapeControlCharacters(await redactText(line)), MAX_LINE_LENGTH);
    const matchedCalls = new Set([...explanation.matchedCalls.values()].map(([call]) => call));
    let omittedCount = 0;
    printLine(SCAN_MESSAGES[language].calls);
    for (const [index, call] of explanation.calls.entries()) {
      if (index >= MAX_CALL_COUNT && !matchedCalls.has(call)) {
        omittedCount++;
        continue;
      }
      const lines = await Promise.all(formatCall(call, language).map(formatLine));
      printLine(`${String(index + 1).padStart(3)}  ${lines.join("\n       ")}`);
    }
    if (omittedCount > 0) printLine(`     ${SCAN_MESSAGES[language].omitted(omittedCount)}`);
    const factLines = await Promise.all(
      formatFacts(explanation, paths.project, language).map(formatLine),
    );
    if (factLines.length > 0) {
      printLine(`\n${WORKSPACE_MESSAGES[language].heading}\n${factLines.join("\n")}`);
    }
    printLine(`\n${formatMatches(explanation, language).join("\n")}`);
    return 0;
  },
});

async function createJsonReply(
  { scan, calls, matchedCalls, facts }: WorkspaceEvaluation,
  redactText: (text: string) => Promise<string>,
  language: Language,
): Promise<object> {
  const factsByCall = new Map(facts.map((fact) => [fact.call, fact]));
  return {
    verdict: scan.status === "incomplete" && scan.findings.length === 0
      ? "error"
      : getVerdict(scan.findings),
    status: scan.status,
    reason: getIncompleteReason(scan),
    findings: [...matchedCalls].map(([{ id, severity, summary, advice }, [call]]) => ({
      rule: id,
      severity,
      summary: summary[language],
      advice: advice?.[language],
      callIndex: calls.indexOf(call),
    })),
    calls: await Promise.all(calls.map(async (call) => {
      const fact = factsByCall.get(call);
      const losses = fact && formatLoss(fact.loss, call.context.pathContext.project, language);
      return {
        // One string, because a value is recognized by the option before it.
        command: await redactText(formatCommandLine(call)),
        directory: await redactText(call.context.cwd),
        files: await Promise.all(
          call.files.map(async ({ action, path }) => ({ action, path: await redactText(path) })),
        ),
        losses: losses && await Promise.all(losses.map(redactText)),
        clearedRules: fact?.clearedRules.map(({ id }) => id),
      };
    })),
  };
}

function formatCommandLine({ argv, env }: Call): string {
  const assignments = Object.entries(env).map(([name, value]) => `${name}=${quoteIfNeeded(value)}`);
  return [...assignments, ...argv.map(quoteIfNeeded)].join(" ");
}

function formatCall(call: Call, language: Language): string[] {
  const { context, files } = call;
  const { shellItself, workingDirectory, fileActions, omitted } = SCAN_MESSAGES[language];
  return [
    formatCommandLine(call) || shellItself,
    ...context.script
      ? [
        WORKSPACE_MESSAGES[language].script(
          formatProjectPath(context.script.path, context.pathContext.project),
        ),
      ]
      : [],
    ...context.cwd === context.pathContext.workingDirectory ? [] : [workingDirectory(context.cwd)],
    ...files.slice(0, MAX_FILE_COUNT).map(({ action, path }) => `${fileActions[action]} ${path}`),
    ...files.length > MAX_FILE_COUNT ? [omitted(files.length - MAX_FILE_COUNT)] : [],
  ];
}

function quoteIfNeeded(word: string): string {
  return word === "" || /[\s"']/.test(word) ? quoteShellWord(word) : word;
}

function formatFacts(
  { calls, facts, matchedCalls }: WorkspaceEvaluation,
  project: string,
  language: Language,
): string[] {
  const messages = WORKSPACE_MESSAGES[language];
  const flaggedCalls = new Set(
    [...matchedCalls].flatMap(([rule, calls]) => rule.warnsOfLoss ? calls : []),
  );
  return facts.slice(0, MAX_CALL_COUNT).flatMap(({ call, loss, clearedRules }) => {
    const lines = formatLoss(loss, project, language);
    if (lines.length === 0) {
      lines.push(loss.isComplete ? messages.noLoss : messages.incomplete);
      if (loss.isComplete && flaggedCalls.has(call)) {
        lines.push(loss.isVerified ? messages.notStable : messages.notVerified);
      }
    }
    if (clearedRules.length > 0) {
      lines.push(messages.cleared(clearedRules.map(({ id }) => id).join(", ")));
    }
    const label = String(calls.indexOf(call) + 1).padStart(3);
    return lines.map((line, index) => `${index === 0 ? label : "   "}  ${line}`);
  });
}

function formatMatches(
  { scan, calls, matchedCalls }: WorkspaceEvaluation,
  language: Language,
): string[] {
  const messages = SCAN_MESSAGES[language];
  const lines = [...matchedCalls].flatMap(([{ id, severity, summary, advice }, [call]]) => [
    messages.matchedRule(id, severity, calls.indexOf(call) + 1),
    `  ${summary[language]}`,
    ...advice === undefined ? [] : [`  ${messages.advice(advice[language])}`],
  ]).map(escapeControlCharacters);
  if (scan.status === "incomplete") lines.push(messages.incomplete(scan.reason));
  return lines.length === 0 ? [messages.noMatch] : lines;
}
