import type { JsonObject } from "../../core/json.ts";

/** A decoded file of a skill. */
export interface SkillText {
  path: string;
  text: string;
  executable?: boolean;
  /** The frontmatter, when this is the skill's SKILL.md. */
  fields?: JsonObject;
}
