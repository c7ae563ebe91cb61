/** One result of `agent-sec doctor`. The field names are those of its JSON output. */
export interface Diagnostic {
  /** The id of the check that produced this result. */
  check: string;
  /** A `note` is information, and does not affect the exit code. */
  status: "ok" | "note" | "fail";
  text: string;
  /** What the user can do about it. */
  fix?: string;
}

export function createSuccess(check: string, text: string): Diagnostic {
  return { check, status: "ok", text };
}

export function createNote(check: string, text: string, fix?: string): Diagnostic {
  return { check, status: "note", text, fix };
}

export function createFailure(check: string, text: string, fix: string): Diagnostic {
  return { check, status: "fail", text, fix };
}
