import type { SkillDiscovery } from "../../core/skill_discovery.ts";
import { tryOrUndefined } from "../../platform/files.ts";
import { getTextEncoding } from "../../text/decode.ts";
import {
  extractFrontmatter,
  MAX_FRONTMATTER_BYTES,
  mayHaveName,
  stringifyField,
} from "./frontmatter.ts";
import type { Frontmatter } from "./yaml.ts";

export const SKILL_FILE = "SKILL.md";
const INITIAL_READ_BYTES = 2048;

/** The host's interpretation of the frontmatter of a SKILL.md. */
interface SkillHeader extends Pick<Frontmatter, "otherNames"> {
  name?: string;
  /** Why the host does not load the skill. */
  loadError?: string;
  isHiddenFromModel?: boolean;
}

const buffer = new Uint8Array(MAX_FRONTMATTER_BYTES);
// Lossy like the host's decoder: a skill that it loads must be found here under the same name.
const decoder = new TextDecoder();

/** Reads the SKILL.md in `directory`. It is not parsed if it cannot have `expectedName`. */
export async function readSkillHeader(
  { getLoadError, matchesDirectoryName }: SkillDiscovery,
  directory: string,
  expectedName?: string,
): Promise<SkillHeader> {
  const result = tryOrUndefined(() => readFrontmatter(`${directory}/${SKILL_FILE}`));
  if (result === undefined) return { loadError: `it has no readable ${SKILL_FILE}` };
  const { text, isUtf16, isOversized } = result;
  if (isUtf16) return { loadError: `its ${SKILL_FILE} is UTF-16; save it as UTF-8` };
  if (isOversized) return { otherNames: "any" };
  if (text === undefined) {
    if (matchesDirectoryName) return {};
    return { loadError: `its ${SKILL_FILE} has no frontmatter between two lines of just ---` };
  }
  if (expectedName !== undefined && !mayHaveName(text, expectedName)) return {};
  const { fields, otherNames } = (await import("./yaml.ts")).parseFrontmatter(text);
  const name = stringifyField(fields.name);
  if (otherNames) return { name, otherNames };
  const isHiddenFromModel = [true, "true"].includes(fields["disable-model-invocation"] as string);
  return { name, isHiddenFromModel, loadError: getLoadError(fields) };
}

/** Returns true if the host may load a skill with this header as `expectedName`. */
export function matchesSkillName(
  { name, otherNames = [], loadError }: SkillHeader,
  expectedName: string,
): boolean {
  return loadError === undefined &&
    (name === expectedName || otherNames === "any" || otherNames.includes(expectedName));
}

/** Reads the frontmatter of `path`, without reading the whole file. */
function readFrontmatter(
  path: string,
): { text?: string; isOversized?: boolean; isUtf16?: boolean } {
  // Opening a FIFO would block.
  if (!Deno.statSync(path).isFile) throw new Error(`${path} is not a regular file`);
  const file = Deno.openSync(path);
  try {
    let length = 0;
    for (const limit of [INITIAL_READ_BYTES, MAX_FRONTMATTER_BYTES]) {
      length += file.readSync(buffer.subarray(length, limit)) ?? 0;
      if (getTextEncoding(buffer.subarray(0, length)) !== "utf-8") return { isUtf16: true };
      const prefix = decoder.decode(buffer.subarray(0, length));
      // A `---` at the end of a partial read may continue, so it must not close the block.
      const text = extractFrontmatter(length < limit ? prefix : `${prefix}…`);
      if (text !== undefined || length < limit || !prefix.startsWith("---")) return { text };
    }
    return { isOversized: true };
  } finally {
    file.close();
  }
}
