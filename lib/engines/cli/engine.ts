import type { Settings } from "../../config/table.ts";
import type { Redactor } from "../../redaction/redactor.ts";
import { flattenJson } from "../../text/flatten_json.ts";
import { findPlaceholders, formatPlaceholder } from "../../text/placeholders.ts";
import type { Engine } from "../engine.ts";
import type { CliClient, CliResult } from "./client.ts";
import { CLI_PROGRAM } from "./programs.ts";
import { parseCodeReply, parsePromptReply, parseSensitiveReply } from "./replies.ts";

/** Returns an engine that calls agent-sec-cli. A failed call gives an incomplete scan. */
export function createCliEngine(
  client: CliClient,
  { values }: Settings,
  redactor: Redactor,
): Engine {
  /** agent-sec-cli logs prompts and commands verbatim, and takes a command as an argument. */
  async function callWithRedactedText(
    text: string,
    callCli: (redactedText: string) => Promise<CliResult>,
  ): Promise<CliResult> {
    const redactedText = await redactor.redactText(text);
    if (redactedText !== undefined) return callCli(redactedText);
    return { failure: `the text could not be masked for ${CLI_PROGRAM}` };
  }

  return {
    async scanSensitive(value, source) {
      const input = flattenJson(value);
      const args = [
        ...["scan-pii", "--stdin", "--format", "json", "--redact-output", "--source", source],
        ...values["piiChecker.includeLowConfidence"] ? ["--include-low-confidence"] : [],
      ];
      const isRecord = source === "observability";
      const result = await client.call(args, {
        input,
        timeoutSeconds: values[isRecord ? "observability.timeout" : "piiChecker.timeout"],
        // A record is scanned after redaction, so that scan's `pass` says nothing about the event.
        isLinked: !isRecord,
      });
      const scan = parseSensitiveReply(result, input);
      const findings = scan.findings.filter((finding) => !isPlaceholder(scan.getValue(finding)));
      for (const finding of findings) {
        const match = scan.getValue(finding);
        if (match !== undefined) redactor.addKnownValue(match, formatPlaceholder(finding.type));
      }
      return { ...scan, findings };
    },

    async scanCommand({ command }) {
      const timeoutSeconds = values["codeScanner.timeout"];
      const callCli = (code: string) =>
        client.call(["scan-code", "--code", code, "--language", "bash"], { timeoutSeconds });
      return parseCodeReply(await callWithRedactedText(command, callCli));
    },

    async scanPrompt({ text: prompt }) {
      const mode = values["promptScanner.scanMode"];
      const args = ["scan-prompt", "--mode", mode, "--format", "json", "--source", "user_input"];
      const timeoutSeconds = values["promptScanner.timeout"];
      const callCli = (input: string) => client.call(args, { input, timeoutSeconds });
      return parsePromptReply(await callWithRedactedText(prompt, callCli));
    },
  };
}

/** agent-sec-cli reports a placeholder after `password=`, with or without its brackets. */
function isPlaceholder(match: string | undefined): boolean {
  return match !== undefined && findPlaceholders(`[${match.replace(/^\[|\]$/g, "")}]`).length > 0;
}
