/** The files of a repository that a host loads when it is opened there. */
export interface ProjectFiles {
  /** The names of the directories that hold settings, hooks, skills and commands. */
  directoryNames: string[];
  /** The names of the instruction files, which can be in any directory. */
  instructionFileNames: string[];
  /** The names of configuration files outside `directoryNames` that declare commands. */
  configFileNames: string[];
  /** The settings that switch the guard off, by the end of their file's path. */
  disablingSettings: Record<string, DisablingSetting[]>;
  /** Variables that switch the guard off unless they are empty or false. */
  disablingVariables: string[];
}

export interface DisablingSetting {
  /** The key, with a dot between nested keys. */
  key: string;
  isDisabling(value: unknown): boolean;
}
