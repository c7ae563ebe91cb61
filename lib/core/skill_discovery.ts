import type { JsonObject } from "./json.ts";

/** A directory whose subdirectories are skills. */
export interface SkillRoot {
  path: string;
  /** False if the host may skip this root, so that a match in it does not end the search. */
  isCertain: boolean;
  /** What the host prepends to the names of these skills, such as `extension:`. */
  namePrefix?: string;
}

/** Where and by which rules a host finds skills in one project. */
export interface SkillDiscovery {
  /** Returns the roots in order of precedence. They are resolved lazily. */
  listRoots(): Iterable<SkillRoot>;
  /** The lower-case names that the host's settings disable. */
  disabledNames: ReadonlySet<string>;
  /** Set if the host may have roots that `listRoots` omits. */
  incompleteReason?: string;
  /** The name of the host's setting that adds roots, for messages. */
  rootsSettingName?: string;
  /** Matches the paths in a root that the host never loads. */
  ignoredPathPattern?: RegExp;
  /** A global pattern that captures each skill's directory in an expanded slash command. */
  expansionPattern?: RegExp;
  /** The name of the root that contains the host's own skills. */
  bundledRootName?: string;
  /** True if the name of a skill's directory selects it too, so that frontmatter is optional. */
  matchesDirectoryName?: boolean;
  /** Returns why the host rejects a skill with the frontmatter `fields`, or undefined. */
  getLoadError(fields: JsonObject): string | undefined;
}
