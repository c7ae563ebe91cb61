import type { Redirection } from "unbash";
import { resolvePath } from "../paths/path_context.ts";
import type { Call, FileAction } from "./call.ts";
import { createSymbolicContents } from "./output.ts";
import type { Runner } from "./runner.ts";
import type { Scope } from "./scope.ts";
import { type Expander, expandText } from "./words.ts";

const TERMINAL = /^\/dev\/(?:std(?:out|err)|tty|fd\/[12])$/;

interface Redirections {
  stdin?: string;
  files: { action: FileAction; rawPath: string; capturesOutput: boolean }[];
}

export function expandRedirections(
  nodes: readonly Redirection[],
  scope: Scope,
  expander: Expander,
): Redirections {
  const redirections: Redirections = { files: [] };
  for (const node of nodes) {
    const word = node.type === "HereDoc" ? node.body : node.target;
    const rawPath = word === undefined ? "" : expandText(word, scope, expander);
    if (node.type !== "Redirect") redirections.stdin = rawPath;
    else if (node.operator.endsWith("&") && /^[\d-]*$/.test(rawPath)) continue;
    else if (node.operator.startsWith("<")) {
      const path = resolvePath(scope.context.cwd, rawPath);
      const { runner } = expander;
      redirections.stdin = runner.tracer?.traceFile(scope, path) ?? runner.getFileContents(path) ??
        createSymbolicContents(path, scope.context);
      redirections.files.push({ action: "read", rawPath, capturesOutput: false });
    } else {
      const capturesOutput = node.descriptor?.type !== "FileDescriptor" ||
        node.descriptor.value === 1;
      const action = node.operator.endsWith(">>") ? "append" : "write";
      redirections.files.push({ action, rawPath, capturesOutput });
    }
  }
  return redirections;
}

/** Records the redirections of `call`, and returns `output` unless one of them captures it. */
export function applyRedirections(
  runner: Runner,
  call: Call,
  { files }: Redirections,
  output: string,
): string {
  for (const { action, rawPath, capturesOutput } of files) {
    if (rawPath === "/dev/null") continue;
    const details = { text: capturesOutput ? output : undefined, isRedirection: true };
    runner.recordFileUse(call, call.createFileUse(action, rawPath, details));
  }
  const isCaptured = files.some((file) => file.capturesOutput && !TERMINAL.test(file.rawPath));
  return isCaptured ? "" : output;
}
