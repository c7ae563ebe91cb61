/** Environment variables, captured once at an entry point. An unset variable is undefined. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** A project's file that set a variable, or that may have set it and cannot be read. */
export interface ProjectOverride {
  path: string;
  /** Why the file at `path` cannot be read. */
  readError?: string;
  /** The value in the user's own files, over which the project's took precedence. */
  userValue?: string;
}

/** The directories in which a host looks for files that set variables. */
export interface VariablePaths {
  home: string;
  qwenHome: string;
  project: string;
}

/** A host, as the source of the variables that it adds to a hook's environment. */
export interface VariableSource {
  /** Returns the project's file that set `name` to `value`, or undefined if the user set it. */
  findProjectOverride(
    paths: VariablePaths,
    name: string,
    value: string,
  ): Promise<ProjectOverride | undefined>;
}
