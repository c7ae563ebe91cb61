import * as v from "valibot";
import { createRegexSchema } from "../schema.ts";

const MAX_PATTERN_LENGTH = 1000;

/** Accepts nothing, one string or a list of strings as the field `name`, and yields a list. */
function createStringListSchema(name: string) {
  const message = `"${name}" must be a non-blank string or a list of them`;
  return v.pipe(
    v.optional(v.unknown(), []),
    v.transform((value) => [value ?? []].flat()),
    v.array(createRegexSchema(/\S/, message)),
  );
}

function createPatternSchema(name: string) {
  const message =
    `"${name}" must be a regular expression of up to ${MAX_PATTERN_LENGTH} characters`;
  return v.pipe(v.string(message), v.nonEmpty(message), v.maxLength(MAX_PATTERN_LENGTH, message));
}

export const RULE_ID_SCHEMA = createRegexSchema(
  /^[A-Za-z][\w.-]{0,47}$/,
  '"id" must be a name such as "team.deploy"',
);

export const PROGRAM_NAME_SCHEMA = createRegexSchema(
  /^[\w.+-]+$/,
  '"program" must be the name of one program',
);

const FLAGGED_REQUIRED = '"examples.flagged" must have at least one example';

export const COMMON_FIELDS = {
  id: RULE_ID_SCHEMA,
  severity: v.pipe(
    v.nullish(v.unknown(), "warn"),
    v.transform((value) => String(value).trim().toLowerCase()),
    v.picklist(["warn", "deny"], '"severity" must be warn or deny'),
  ),
  examples: v.object({
    flagged: v.pipe(createStringListSchema("examples.flagged"), v.nonEmpty(FLAGGED_REQUIRED)),
    clean: createStringListSchema("examples.clean"),
  }, FLAGGED_REQUIRED),
};

export const PATTERN_RULE_FIELDS = { ...COMMON_FIELDS, pattern: createPatternSchema("pattern") };

export const COMMAND_RULE_FIELDS = {
  ...COMMON_FIELDS,
  program: PROGRAM_NAME_SCHEMA,
  subcommand: createStringListSchema("subcommand"),
  flags: createStringListSchema("flags"),
  argument: v.optional(createPatternSchema("argument")),
  summary: v.pipe(createStringListSchema("summary"), v.nonEmpty('the field "summary" is required')),
  advice: createStringListSchema("advice"),
};
