import type { Settings } from "../config/table.ts";
import type { GuardResult } from "../core/check.ts";
import type { GuardRequest } from "../core/request.ts";
import type { BuiltinEngine } from "../engines/builtin.ts";
import type { CliClient } from "../engines/cli/client.ts";
import type { Engine } from "../engines/engine.ts";
import type { KnownValues } from "../redaction/known_values.ts";
import type { PlaceholderStore } from "../redaction/placeholder_store.ts";
import type { Redactor } from "../redaction/redactor.ts";
import type { Session } from "../session/session.ts";

/** What the guards of one request share. */
export interface GuardContext extends GuardRequest {
  settings: Settings;
  session: Session;
  /** The engine that the `engine` setting selects. */
  engine: Engine;
  /** For the scans that only the built-in engine has, whichever engine is selected. */
  builtinEngine: BuiltinEngine;
  /** Present when agent-sec-cli is to be asked. Under the `cli` engine all its calls may fail. */
  cli?: CliClient;
  redactor: Redactor;
  knownValues: KnownValues;
  placeholderStore: PlaceholderStore;
  /**
   * Set for a repeated tool result whose first delivery was checked. `appended`: only the text that
   * the host appended is new. `withhold`: nothing is new, but the result can now be withheld.
   */
  recheck?: "appended" | "withhold";
}

/** Returns what it checked and wants done. A guard neither records nor prints. */
export type Guard = (context: GuardContext) => GuardResult[] | Promise<GuardResult[]>;
