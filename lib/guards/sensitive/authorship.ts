import type { ToolCall } from "../../core/operation.ts";

const AUTHORSHIP_FILE =
  /\/(?:(?:LICEN[CS]E|COPYING|NOTICE|AUTHORS|CONTRIBUTORS|MAINTAINERS|CODEOWNERS|CHANGELOG|CHANGES|\.mailmap)[\w.-]*|package\.json|Cargo\.toml|pyproject\.toml|\.gitconfig)$/i;
const METADATA_COMMAND =
  /^(?:git(?: -C \S+| --no-pager)* (?:log(?!.* (?:-[pu]|--patch)\b)|shortlog|config|var|for-each-ref|reflog|tag)|gh (?:api(?!.*\/(?:contents|blobs|gists)\b)|issue|pr (?!diff)|release|repo)|(?:npm|pnpm|yarn) (?:view|info|show|owner)|pip3? show)/;
/** These print nothing that their input does not hold, as long as they are given no file. */
const NEUTRAL_COMMAND =
  /^(?:cd \S+|(?:head|tail|sort|uniq|wc|cat)(?: -\w+| \d+)*|(?:grep|jq)(?: -\w+)* \S+)$/;
const PRINTED_FILES = /^(?:cat|head|tail)(?: -\w+| \d+)* ([^-].*)/;

function printsMetadata(command: string): boolean {
  const paths = PRINTED_FILES.exec(command)?.[1].split(" ");
  return METADATA_COMMAND.test(command) ||
    paths?.every((path) => AUTHORSHIP_FILE.test(`/${path}`)) === true;
}

/**
 * Returns true if the e-mail addresses in the output of `tool` name authors: git, issue and package
 * metadata, licences and changelogs. The scanner recognises those that have a label beside them.
 */
export function printsAuthorship({ operations }: ToolCall): boolean {
  return operations.length > 0 && operations.every((operation) => {
    if (operation.kind === "read") return AUTHORSHIP_FILE.test(operation.path);
    if (
      operation.kind !== "execute" ||
      /[`<]|\$\(/.test(operation.command.replace(/'[^']*'|"[^"$`]*"/g, ""))
    ) {
      return false;
    }
    const commands = operation.command.replace(/'[^']*'|"[^"]*"/g, "_").replaceAll("2>&1", "")
      .split(/[|;&\n]+/).map((command) => command.trim());
    return commands.some(printsMetadata) &&
      commands.every((command) => printsMetadata(command) || NEUTRAL_COMMAND.test(command));
  });
}
