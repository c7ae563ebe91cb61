import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { isAbsolute } from "pathe";
import * as v from "valibot";
import { type ConfigFile, readConfigFile } from "../config/config_file.ts";
import { createRegexSchema, type InferFields, parseFields } from "../config/schema.ts";
import type { Paths } from "../config/table.ts";
import { getErrorMessage } from "../core/errors.ts";
import type { Localized } from "../core/localized.ts";
import { localizeConfigMessage } from "../messages/config.ts";
import { readTrustedDigest } from "./trust_store.ts";

/** The user reviews the entries of each list, and each event may compare with all of them. */
const MAX_ENTRY_COUNT = 200;

function createTextSchema(name: string) {
  const message = `"${name}" must be text of 1 to 1000 characters`;
  return v.pipe(v.string(message), v.trim(), v.nonEmpty(message), v.maxLength(1000, message));
}

const EXCEPTION_FIELDS = {
  rule: createRegexSchema(/^[A-Za-z][\w.-]{0,63}$/, '"rule" must be the id of one rule'),
  command: v.optional(createTextSchema("command")),
  value: v.optional(createTextSchema("value")),
  path: v.optional(v.pipe(
    createTextSchema("path"),
    v.check(
      (path) => !isAbsolute(path) && !path.split(/[\\/]/).includes(".."),
      '"path" must be relative to the project, and inside it',
    ),
  )),
  reason: createTextSchema("reason"),
  expires: v.optional(v.pipe(
    v.string('"expires" must be a date such as 2030-06-30'),
    v.isoDate('"expires" must be a date such as 2030-06-30'),
  )),
};

const SKILL_FIELDS = {
  name: createTextSchema("name"),
  digest: createRegexSchema(
    /^sha256:[0-9a-f]{64}$/,
    '"digest" must come from agent-sec trust digest',
  ),
};

/** Without `command`, `value` or `path`, it covers the whole project. */
export type ProjectException = InferFields<typeof EXCEPTION_FIELDS> & { id: string };
export type ApprovedSkill = InferFields<typeof SKILL_FIELDS>;

/** The entries of a project's config that loosen a check, and so need the user's trust. */
export interface ProjectGrants {
  /** They apply only if `trusted`. `changed` means that other content of the file was trusted. */
  status: "none" | "untrusted" | "changed" | "trusted";
  /** The digest of the whole file, as it was read for these entries. */
  digest: string;
  exceptions: ProjectException[];
  approvedSkills: ApprovedSkill[];
  problems: Localized[];
}

/** Reads the grants in the project's config, and compares the file with the trusted content. */
export function readProjectGrants(paths: Paths): ProjectGrants {
  const file = readConfigFile(paths.projectConfig, "project");
  const problems: Localized[] = [];
  const exceptions = parseEntries(file, "exceptions", problems, (item, index) => {
    const exception = parseFields(item, EXCEPTION_FIELDS);
    const { command, value, path } = exception;
    if ([command, value, path].filter(Boolean).length > 1) {
      throw new Error('it may have only one of "command", "value" and "path"');
    }
    return { ...exception, id: `project-${index + 1}` };
  });
  const approvedSkills = parseEntries(
    file,
    "approvedSkills",
    problems,
    (item) => parseFields(item, SKILL_FIELDS),
  );
  const entries = { exceptions, approvedSkills, problems };
  if (exceptions.length + approvedSkills.length === 0) {
    return { ...entries, status: "none", digest: "" };
  }
  const digest = `sha256:${bytesToHex(sha256(utf8ToBytes(file.text!)))}`;
  try {
    const trustedDigest = readTrustedDigest(paths);
    if (trustedDigest === undefined) return { ...entries, status: "untrusted", digest };
    return { ...entries, status: trustedDigest === digest ? "trusted" : "changed", digest };
  } catch (error) {
    const message = getErrorMessage(error);
    problems.push({ en: message, zh: message });
    return { ...entries, status: "untrusted", digest };
  }
}

/** Returns the valid entries of the list `key`, and adds a problem for each other entry. */
function parseEntries<Entry>(
  { path, lists }: ConfigFile,
  key: "exceptions" | "approvedSkills",
  problems: Localized[],
  parseEntry: (item: unknown, index: number) => Entry,
): Entry[] {
  return (lists[key] ?? []).slice(0, MAX_ENTRY_COUNT + 1).flatMap((item, index) => {
    try {
      if (index === MAX_ENTRY_COUNT) {
        throw new Error(`the list may hold ${MAX_ENTRY_COUNT} entries`);
      }
      return [parseEntry(item, index)];
    } catch (error) {
      const cause = getErrorMessage(error);
      problems.push(
        localizeConfigMessage(({ invalidEntry }) => invalidEntry(path, `${key}[${index}]`, cause)),
      );
      return [];
    }
  });
}
