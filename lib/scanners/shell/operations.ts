import type { OperationOf } from "../../core/operation.ts";
import type { Analysis } from "./analysis/analyze.ts";
import { Call, type FileAction } from "./analysis/call.ts";
import { createRootScope } from "./analysis/scope.ts";
import { createSymbolicValue, replaceMarkers } from "./analysis/symbolic_values.ts";
import { createPathContext } from "./paths/path_context.ts";
import { DESTRUCTIVE_TOOL_PROGRAM } from "./rules/tools.ts";
import type { ShellContext } from "./types.ts";

/** An operation that a tool performs without a shell. */
export type DirectOperation = OperationOf<
  "read" | "write" | "delete" | "send" | "query" | "destroy"
>;

/** Replaces a leading `~` in `path` with `home`, as MCP file servers do. */
export function expandHome(path: string, home = "~"): string {
  return path.replace(/^~(?=\/|$)/, () => home);
}

/** Returns `operation` as the call of the shell command that has the same effect. */
export function analyzeOperation(operation: DirectOperation, shellContext: ShellContext): Analysis {
  const { context } = createRootScope(createPathContext(shellContext));
  const { home, fileReader } = context.pathContext;
  const createFileCall = (program: string, action: FileAction, path: string, details = {}) => {
    const call = new Call([program], context);
    call.files.push(call.createFileUse(action, replaceMarkers(expandHome(path, home)), details));
    return call;
  };
  const getFileKind = (path: string) => fileReader?.getFileKind(expandHome(path, home));

  function createCall(): Call {
    switch (operation.kind) {
      case "read":
        return createFileCall("cat", "read", operation.path, { recursive: true });
      case "delete":
        return createFileCall("rm", "delete", operation.path, {
          recursive: getFileKind(operation.path) !== "file",
        });
      case "write": {
        const { path, text, replacedText } = operation;
        // Creating an empty file truncates nothing.
        const createsEmptyFile = text.trim() === "" && getFileKind(path) === undefined;
        return createFileCall(
          ":",
          replacedText ? "edit" : createsEmptyFile ? "append" : "write",
          path,
          {
            text: text.trim() === "" ? "" : createSymbolicValue("value"),
            isRedirection: true,
          },
        );
      }
      case "send": {
        const body = operation.body === undefined
          ? []
          : ["--data-raw", replaceMarkers(operation.body)];
        const method = operation.method === undefined ? [] : ["-X", operation.method];
        return new Call(
          ["curl", ...method, ...body, replaceMarkers(operation.destination)],
          context,
        );
      }
      case "query":
        return new Call(["psql"], context, {}, replaceMarkers(operation.text));
      case "destroy":
        return new Call([DESTRUCTIVE_TOOL_PROGRAM, operation.action], context);
    }
  }
  return { calls: [createCall()], inlineCalls: [], output: "" };
}
