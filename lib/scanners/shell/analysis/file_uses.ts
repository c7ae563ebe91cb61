import { getBaseName } from "../paths/path_context.ts";
import { type Call, type FileAction, type FileUse, isFlag } from "./call.ts";
import { listCopyFileUses } from "./copies.ts";
import { parseSearch } from "./find.ts";
import { createSymbolicValue } from "./symbolic_values.ts";

const READERS = new Set(
  ("cat tac less more head tail nl od xxd hexdump strings base64 base32 bat uniq cut paste " +
    "rev diff cmp comm fold column zcat view source . pr fmt expand unexpand iconv split join shuf " +
    "look batcat bzcat xzcat zless zmore sdiff colordiff vimdiff hd basenc uuencode xclip xsel pv")
    .split(" "),
);
/** Programs that read only a file's metadata, or that use a key without printing it. */
const NON_PRINTING_PROGRAM =
  /^(?:ls|ll|dir|tree|eza|stat|file|wc|du|df|test|\[|cd|pushd|echo|printf|mkdir|rm|rmdir|find|fd|realpath|readlink|dirname|basename|namei|getfacl|lsattr|lsof|\w+sum|md5|ssh-\w+|keychain|gpg\w*|git|test-path|get-childitem)$/;
const SEARCHERS = new Set(
  "grep egrep fgrep zgrep rg ag ack sed awk jq yq select-string findstr".split(" "),
);
const EDITORS = new Set("vi vim nvim nano emacs ed ex sudoedit patch dos2unix".split(" "));
const SSH_KEY_NAME = /(?:^|\/)id_(?:rsa|dsa|ecdsa|ed25519)$/;
const PATTERN_OPTIONS = "-e -f --regexp --expression --file";
const SEARCH_OPTIONS = `${PATTERN_OPTIONS} -A -B -C -m -g --glob --include --exclude --exclude-dir`;

/** Returns the actions of `call` on the files named in its arguments. */
export function listFileUses(call: Call): FileUse[] {
  const { program } = call;
  const createUses = (action: FileAction, paths: string[], details?: Partial<FileUse>) =>
    [...new Set(paths)].filter((path) => path !== "" && path !== "-")
      .map((path) => call.createFileUse(action, path, details));
  const isRecursive = () => call.hasFlag("-r", "-R", "--recursive");
  if (READERS.has(program)) {
    return createUses("read", call.getOperands(/^(?:head|tail)$/.test(program) ? "-n -c" : ""), {
      recursive: isRecursive(),
    });
  }
  if (EDITORS.has(program)) return createUses("edit", call.getOperands());
  if (SEARCHERS.has(program) || program === "perl") return listSearchFileUses(call);
  switch (program) {
    case "rm":
    case "srm":
      // `rm -i` prompts for each file, and deletes none without input.
      if (call.hasFlag("-i") && !call.hasFlag("-f", "--force") && call.stdin === undefined) {
        return [];
      }
      return createUses("delete", call.getOperands(), {
        recursive: isRecursive() || call.flags.some((flag) => flag.startsWith("--r")),
      });
    case "unlink":
    case "shred":
      return createUses("delete", call.getOperands("-n -s --iterations --size"));
    case "rimraf":
    case "del-cli":
      return createUses("delete", call.getOperands(), { recursive: true });
    case "remove-item":
    case "rd":
    case "rmdir":
    case "del": {
      const namedPaths = call.args.filter((arg, index) =>
        !/^(?:-|\/[sqfa]$)/i.test(arg) && !/^-(?:e|inc|filt)/i.test(call.args[index - 1] ?? "")
      );
      const paths = namedPaths.length > 0 ? namedPaths : call.stdin?.split("\n") ?? [];
      const isTree = call.args.some((arg) => /^(?:\/s|-r\w*)$/i.test(arg));
      return isTree || !program.endsWith("dir")
        ? createUses("delete", paths, { recursive: isTree })
        : [];
    }
    case "trash":
    case "trash-put":
      return createUses("move", call.getOperands(), { recursive: true });
    case "find": {
      const { patterns, deletes } = parseSearch(call);
      return deletes ? createUses("delete", patterns) : [];
    }
    case "sort":
      return [
        ...createUses("read", call.getOperands("-o -k -t")),
        ...createUses("edit", call.getOptionValues("-o")),
      ];
    case "gzip":
    case "bzip2":
    case "xz":
      return createUses(call.hasFlag("-c", "-k", "-l", "-t") ? "read" : "move", call.getOperands());
    case "tee":
    case "sponge":
      return createUses(call.hasFlag("-a", "--append") ? "append" : "write", call.getOperands(), {
        text: call.stdin,
      });
    case "truncate": {
      const [size = ""] = call.getOptionValues("-s", "--size");
      const isEmptied = /^0+\D*$/.test(size);
      return createUses("write", call.getOperands("-s --size -r"), {
        text: isEmptied ? "" : undefined,
      });
    }
    case "touch":
      return createUses("append", call.getOperands("-d -t -r"), { text: "" });
    case "dd": {
      const getOperandValues = (key: string) =>
        call.args.filter((arg) => arg.startsWith(key)).map((arg) => arg.slice(key.length));
      const isZeroSource = /^\/dev\/(?:null|zero|u?random)$/.test(getOperandValues("if=")[0] ?? "");
      const text = isZeroSource ? "" : call.stdin;
      return [
        ...createUses("read", getOperandValues("if=")),
        ...createUses("write", getOperandValues("of="), { text }),
      ];
    }
    case "chmod":
    case "chown":
    case "chgrp":
    case "chattr":
    case "setfacl":
      return createUses(
        "chmod",
        call.getOperands().filter((operand, index) => index > 0 || operand.includes("/")),
        {
          recursive: call.hasFlag("-R", "--recursive"),
        },
      );
    case "cp":
    case "mv":
    case "ln":
    case "install":
    case "scp":
    case "rsync":
      return listCopyFileUses(call);
    case "curl":
    case "wget":
      return [
        ...createUses("write", listDownloadPaths(call), { text: createSymbolicValue("download") }),
        ...createUses("read", listUploadPaths(call)),
      ];
    case "tar":
      return listArchiveFileUses(call);
    case "unzip":
      return createUses("edit", call.getOptionValues("-d"), { recursive: true });
    case "openssl":
      return call.hasFlag("-noout", "-pubout") || call.args[0] === "x509"
        ? []
        : createUses("read", call.getOptionValues("-in"));
    case "git":
      return createUses("read", listGitReads(call));
    case "agent-sec":
      return createUses("write", call.getOptionValues("--html", "--output"));
    case "7z":
      return call.args[0] === "a"
        ? createUses("read", call.getOperands().slice(2), { recursive: true })
        : [];
    case "zip":
      return createUses("read", call.getOperands("-x").slice(1), { recursive: true });
    default:
      return [];
  }
}

/** Returns a read of each absolute, hidden path that `call`, an unknown program, is given. */
export function listPossibleReads(call: Call): FileUse[] {
  const paths = call.args.filter((arg, index) =>
    arg.startsWith("/") && arg.includes("/.") && !isFlag(call.args[index - 1] ?? "")
  );
  if (paths.length === 0 || call.isDryRun || NON_PRINTING_PROGRAM.test(call.program)) return [];
  return paths.map((path) => call.createFileUse("read", path));
}

/** Returns the files that a git `call` would print or add to the repository. */
function listGitReads(call: Call): string[] {
  const [subcommand, ...operands] = call.getOperands();
  if (subcommand === "show") return operands.flatMap((operand) => operand.split(":")[1] ?? []);
  return (subcommand === "add" && call.hasFlag("-f", "--force")) || call.args.includes("--no-index")
    ? operands
    : operands.filter((operand) => subcommand === "add" && SSH_KEY_NAME.test(operand));
}

function listSearchFileUses(call: Call): FileUse[] {
  const { program } = call;
  const hasPatternOption = program !== "jq" && call.hasFlag(...PATTERN_OPTIONS.split(" "));
  const operands = call.getOperands(program === "jq" ? "" : SEARCH_OPTIONS).filter(Boolean);
  const paths = operands.slice(hasPatternOption ? 0 : 1);
  const editsInPlace = program === "awk"
    ? call.args.includes("inplace")
    : /^(?:sed|perl|yq)$/.test(program) &&
      call.flags.some((flag) => /^(?:-[nprsuzE0]*i|--in-?place)/.test(flag));
  if (!editsInPlace) {
    return paths.map((path) => call.createFileUse("read", path, { recursive: true }));
  }
  const script = hasPatternOption
    ? call.getOptionValues("-e", "--expression").join("\n")
    : operands[0];
  const printsNothing = call.hasFlag("-n", "--quiet")
    ? !/[pP=]/.test(script)
    : /^(?:1,\$)?d$/.test(script);
  const isEmptied = program === "sed" && printsNothing;
  return paths.map((path) =>
    call.createFileUse(isEmptied ? "write" : "edit", path, { text: isEmptied ? "" : script })
  );
}

function listArchiveFileUses(call: Call): FileUse[] {
  const [first = ""] = call.args;
  const mode = first.startsWith("-") ? "" : first;
  if (mode.includes("x") || call.hasFlag("-x", "--extract")) {
    return call.getOptionValues("-C", "--directory").map((directory) =>
      call.createFileUse("edit", directory, { recursive: true })
    );
  }
  if (!mode.includes("c") && !call.hasFlag("-c", "--create")) return [];
  const paths = call.getOperands("-f --file -C --exclude").slice(mode === "" ? 0 : 1);
  const archive = mode.includes("f") ? paths.shift() : call.getOptionValues("-f", "--file")[0];
  const action = call.hasFlag("--remove-files") ? "move" : "read";
  const uses = paths.map((path) => call.createFileUse(action, path, { recursive: true }));
  return archive === undefined || archive === "-"
    ? uses
    : [...uses, call.createFileUse("write", archive)];
}

function listDownloadPaths(call: Call): string[] {
  const isCurl = call.program === "curl";
  const namedPaths = isCurl
    ? call.getOptionValues("-o", "--output")
    : call.getOptionValues("-O", "--output-document");
  if (namedPaths.length > 0 || call.flags.some((flag) => flag.endsWith("O-"))) return namedPaths;
  if (isCurl && !call.hasFlag("-O", "--remote-name")) return [];
  return call.args.filter((arg) => /^\w+:\/\/./.test(arg)).map((url) =>
    getBaseName(url.split("?")[0])
  );
}

/** Returns the local files that a `curl` or `wget` call would send. `-` is standard input. */
export function listUploadPaths(call: Call): string[] {
  if (call.program === "wget") return call.getOptionValues("--post-file", "--body-file");
  const bodies = call.getOptionValues(
    "-d",
    "--data",
    "--data-binary",
    "--data-urlencode",
    "--json",
    "-F",
    "--form",
  );
  return bodies.flatMap((body) => /^(?:[\w[\]-]*=[@<]|@)([^;]+)/.exec(body)?.[1] ?? [])
    .concat(call.getOptionValues("-T", "--upload-file"));
}
