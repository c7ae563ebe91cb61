/** Code from a file of the workspace that a call would run. */
export interface Script {
  path: string;
  /** The package script or recipe, or else the file's name. */
  name: string;
  language: "shell" | "python" | "node";
  text: string;
  /** The directory in which the code runs. */
  cwd: string;
  /** `$1` and the following parameters. */
  args?: readonly string[];
}

/** Returns the text of the file at the absolute `path`, or undefined if it cannot be read. */
export type ReadText = (path: string) => string | undefined;
