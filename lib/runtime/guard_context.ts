import { createBuiltinEngine } from "../engines/builtin.ts";
import { selectEngine } from "../engines/select.ts";
import type { GuardContext } from "../guards/guard.ts";
import { KnownValues } from "../redaction/known_values.ts";
import { PlaceholderStore } from "../redaction/placeholder_store.ts";
import { Redactor } from "../redaction/redactor.ts";
import { getValueDirectory } from "../redaction/value_files.ts";
import { listCallIntervals } from "../session/call_intervals.ts";
import { assignCallId } from "./call_ids.ts";

export type RequestContext = Omit<
  GuardContext,
  "engine" | "builtinEngine" | "redactor" | "knownValues" | "placeholderStore"
>;

/** Adds the engines and the redaction state that the guards of one request share. */
export async function createGuardContext(context: RequestContext): Promise<GuardContext> {
  const valueDirectory = getValueDirectory(context.settings.paths);
  const knownValues = new KnownValues(valueDirectory, context.ids.session);
  const placeholderStore = new PlaceholderStore(valueDirectory, context.ids.session);
  const builtinEngine = createBuiltinEngine(context.settings, {
    knownValues,
    signal: context.signal,
    listCallIntervals: () => listCallIntervals(context.session),
  });
  const redactor = new Redactor(builtinEngine);
  let { event, ids } = context;
  if (context.lacksCallIds && "tool" in event) {
    ids = { ...ids, toolCall: assignCallId(event, context.session, valueDirectory) };
  }
  // An MCP server chooses its tools' names, and they are stored like any other text.
  if ("tool" in event && !/^[a-z_]+$/.test(event.tool.name)) {
    const name = await redactor.formatLabel(event.tool.name) ?? "unknown";
    event = { ...event, tool: { ...event.tool, name } };
  }
  const selected = await selectEngine(context, context.settings, builtinEngine, redactor);
  return {
    ...context,
    event,
    ids,
    builtinEngine,
    redactor,
    knownValues,
    placeholderStore,
    ...selected,
  };
}
