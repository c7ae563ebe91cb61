/** What the self-protection rules need to know about one host. File entries are relative paths. */
export interface HostProtection {
  /** The host's per-user directory: absolute, or relative to the user's home. */
  homeDirectory: string;
  /** The name of the host's directory in a project. */
  projectDirectoryName: string;
  /** The lower-case names of the host's system-wide directories. */
  systemDirectoryNames: string[];
  files: HostFiles;
  settings: HostSettingKeys;
  variables: HostVariables;
  commandLine: HostCommandLine;
}

export interface HostFiles {
  /** Entries of the home directory that hold agent-sec's program, state or enablement. */
  protectedInHome: string[];
  /** Entries of the project's directory that hold agent-sec's settings. */
  protectedInProject: string[];
  /** Entries of either directory that hold hooks, or the approvals that let them run. */
  hooks: string[];
  /** Entries of either directory whose Markdown files can declare hooks in their front matter. */
  definitions: string[];
  /** The names of the host's settings files. */
  settings: string[];
  /** The name of the file from which the host loads environment variables. */
  environment?: string;
}

/** Keys of the host's settings files, with a dot between nested keys. */
export interface HostSettingKeys {
  /** Keys that disable all hooks when true. */
  disableFlags: string[];
  /** Keys that list disabled hooks or skills. */
  disabledLists: string[];
  /** The key that maps each event to its hooks. */
  hooks: string;
  /** Keys that let further hooks run when set. */
  hookOptions: string[];
  /** The key that holds environment variables. */
  environment: string;
}

/** Names of environment variables. */
export interface HostVariables {
  /** Holds `homeDirectory`. */
  home: string;
  /** Holds the project directory. */
  project?: string;
  /** Holds the path of the host's executable. */
  executable?: string;
  /** These disable all hooks. */
  disabling: string[];
  /** These make the host read its settings from another file. */
  redirecting: string[];
}

/** A subcommand is a list of words separated by spaces, with `|` between alternatives. */
export interface HostCommandLine {
  /** The lower-case names of the host's executable. */
  programs: string[];
  /** Path suffixes of the scripts that start the host. */
  entryScripts: string[];
  /** Subcommands that disable the extension named in their arguments. */
  disableExtension: string[];
  /** Subcommands that disable hooks, whatever their arguments. */
  disableHooks: string[];
  /** Subcommands that add or approve hooks. */
  addHooks: string[];
  /** Flags that start the agent without hooks. */
  disablingFlags: string[];
  /** Options that list the only extensions to load. */
  extensionOptions: string[];
  /** First arguments with which the host starts no agent. */
  managementCommands: string[];
}
