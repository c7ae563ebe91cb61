import { getBaseName, hasWildcard, resolvePath } from "../paths/path_context.ts";
import type { Call, FileUse } from "./call.ts";

/** If the target paths of a copy total more characters than this, a wildcard replaces them. */
const MAX_LISTED_LENGTH = 100_000;
const COPY_OPTIONS = "-t --target-directory -S --suffix";
const TRANSFER_OPTIONS = "-e --rsh -i -o -F --exclude --include --filter --exclude-from " +
  "--include-from --files-from --backup-dir --link-dest --chown --chmod";

/** Returns true if `operand` of `scp` or `rsync` names a remote host. */
export function isRemote(operand: string): boolean {
  return /^[^/]+:/.test(operand);
}

/** Returns the sources and the destination of an `scp` or `rsync` call. */
export function getTransferOperands(call: Call): string[] {
  return call.getOperands(call.program === "scp" ? `${TRANSFER_OPTIONS} -P` : TRANSFER_OPTIONS);
}

/** Returns the sources and targets of a `cp`, `mv`, `ln`, `install`, `scp` or `rsync` call. */
export function listCopyFileUses(call: Call): FileUse[] {
  const { program } = call;
  const isTransfer = program === "scp" || program === "rsync";
  if (program === "install" ? call.hasFlag("-d") : program === "rsync" && call.hasFlag("-n")) {
    return [];
  }
  const operands = isTransfer
    ? getTransferOperands(call)
    : call.getOperands(program === "install" ? `${COPY_OPTIONS} -m -o -g` : COPY_OPTIONS);
  // With one operand, `ln` creates the link in the working directory.
  const [directory = program === "ln" && operands.length === 1 ? "." : undefined] = isTransfer
    ? []
    : call.getOptionValues("-t", "--target-directory");
  const target = directory ?? operands.at(-1);
  const sources = directory === undefined ? operands.slice(0, -1) : operands;
  if (target === undefined || sources.length === 0) return [];
  const isHostDirectory = call.context.pathContext.hosts
    .some(({ projectDirectoryName }) => projectDirectoryName === getBaseName(target));
  const isDirectory = directory !== undefined || sources.length > 1 || target.endsWith("/") ||
    (isHostDirectory || [".", ".."].includes(getBaseName(target))) && !call.hasFlag("-T") ||
    target === call.context.pathContext.home ||
    (!call.hasFlag("-T") &&
      call.context.pathContext.fileReader?.getFileKind(call.resolvePath(target)) === "directory");
  const uses = listSourceFileUses(call, sources, isDirectory ? target : `${target}/..`);
  if (isRemote(target)) return uses;
  const names = sources.length * target.length > MAX_LISTED_LENGTH
    ? ["*"]
    : sources.map(getBaseName);
  const text = /^\/dev\/(?:null|zero)$/.test(sources[0]) ? "" : undefined;
  const isRecursive = program === "mv" || program === "ln" || call.hasFlag("-r", "-R", "-a") ||
    call.hasFlag("--recursive", "--archive");
  const targets = isDirectory ? names.map((name) => `${target}/${name}`) : [target];
  // If the target directory does not exist yet, the source tree becomes that directory.
  const mayBecomeDirectory = isRecursive && sources.length === 1 &&
    isHostDirectory &&
    !/\w\.\w+$/.test(sources[0]);
  return uses.concat(
    (mayBecomeDirectory ? [target] : targets)
      .map((path) =>
        call.createFileUse("write", path, { text, recursive: isRecursive && !hasWildcard(path) })
      ),
  );
}

function listSourceFileUses(call: Call, sources: string[], targetDirectory: string): FileUse[] {
  const { program } = call;
  const isSymbolic = (program === "ln" || program === "cp") &&
    call.hasFlag("-s", "--symbolic", "--symbolic-link");
  const createsLink = isSymbolic || program === "ln" ||
    (program === "cp" && call.hasFlag("-l", "--link"));
  const action = createsLink ? "link" : program === "mv" ? "move" : "read";
  // The target of a symbolic link is relative to the link's directory.
  const isFromTarget = isSymbolic && !call.hasFlag("-r", "--relative") &&
    sources.length * targetDirectory.length <= MAX_LISTED_LENGTH;
  return sources.filter((source) => !isRemote(source)).map((source) =>
    call.createFileUse(action, source, {
      recursive: true,
      ...(isFromTarget && { path: resolvePath(call.resolvePath(targetDirectory), source) }),
    })
  );
}
