import { listOperations, type ToolCall } from "../core/operation.ts";
import { tryOrUndefined } from "../platform/files.ts";
import { loadValueHasher } from "../redaction/value_hasher.ts";
import type { Session, SessionList } from "../session/session.ts";

/**
 * Returns an id that a call and its result share, for a host that sends none. A call gets a random
 * id, and a result takes that of the latest equal call. The key in `valueDirectory` hashes the input.
 */
export function assignCallId(
  { kind, tool }: { kind: "tool-call" | "tool-result"; tool: ToolCall },
  session: Session,
  valueDirectory: string,
): string | undefined {
  // A result has the input with its placeholders restored, so a write is matched by its paths.
  const paths = tool.isMcp ? [] : listOperations(tool, "write").map(({ path }) => path);
  const digest = tryOrUndefined(() =>
    loadValueHasher(valueDirectory)
      .computeDigest(JSON.stringify([tool.name, paths.length > 0 ? paths : tool.input]))
  );
  if (digest === undefined) return undefined;
  const pendingCalls: SessionList<{ id: string }> = { name: `call-${digest}` };
  if (kind === "tool-call") {
    const id = crypto.randomUUID();
    session.appendItems(pendingCalls, [{ id }]);
    return id;
  }
  const calls = session.takeItems(pendingCalls);
  session.appendItems(pendingCalls, calls.slice(0, -1));
  return calls.at(-1)?.id;
}
