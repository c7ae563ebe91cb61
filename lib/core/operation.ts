/** One effect of a tool call, whichever tool has it. Paths are absolute, or start with `~`. */
export type Operation =
  | { kind: "execute"; command: string; directory: string }
  | { kind: "read"; path: string }
  | { kind: "delete"; path: string }
  /** Without `replacedText`, `text` replaces the whole file or one cell of it. */
  | { kind: "write"; path: string; text: string; replacedText?: string }
  /** An HTTP request to the URL `destination`. */
  | { kind: "send"; destination: string; method?: string; body?: string }
  /** SQL or a similar language, run by a database. */
  | { kind: "query"; text: string }
  /** Deletes a resource that is not a local file. `action` is the tool's name for that. */
  | { kind: "destroy"; action: string }
  | { kind: "load-skill"; name: string };

export type OperationOf<Kind extends Operation["kind"]> = Extract<Operation, { kind: Kind }>;

export interface ToolCall {
  name: string;
  input: unknown;
  operations: Operation[];
  /** The file, URL or command that the call is about, not yet redacted. */
  target?: string;
  /** Why `operations` may be incomplete: an unknown tool, or arguments of the wrong type. */
  formatProblem?: string;
  /** Set for an MCP tool. Its server gets the whole input, and its paths need not be local. */
  isMcp?: boolean;
  /** Set when the input only goes back to a model or to the user, as a subagent's task does. */
  isConversational?: boolean;
  /** Set when output that the call prints later reaches the model without an event. */
  hasUnseenOutput?: boolean;
  /** Returns true if the call could fail with `input`, and quote it in an error that no hook sees. */
  mayEchoInput?(input: unknown): boolean;
}

export function listOperations<Kind extends Operation["kind"]>(
  { operations }: ToolCall,
  kind: Kind,
): OperationOf<Kind>[] {
  return operations.filter((operation): operation is OperationOf<Kind> => operation.kind === kind);
}
