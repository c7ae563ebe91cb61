import { dirname } from "pathe";
import { isSecretFile } from "../paths/sensitive.ts";
import { getBaseName, isSocket } from "../paths/path_context.ts";
import type { Call, ExecutionContext } from "./call.ts";
import { parseSearch } from "./find.ts";
import { predictProcessOutput } from "./processes.ts";
import { createSymbolicValue, deriveSymbolicValue, hasSymbolicValue } from "./symbolic_values.ts";

const DOWNLOADERS = /^(?:curl|wget|fetch|https?|xh|aria2c|nc|lwp-request|iwr)$/;
const PASS_THROUGH_FILTERS = /^(?:cat|tee|sort|uniq|head|tail|tac|pv|sponge)$/;
const DATABASE_DUMPERS = /^(?:pg_dump(?:all)?|mysqldump|mariadb-dump|mongodump|mongoexport)$/;
const ESCAPED_BYTE = /\\(?:x([\da-fA-F]{2})|(0?[0-7]{3}))/g;

/** Returns the standard output of `call`, with symbolic values for the unknown parts. */
export function predictOutput(
  call: Call,
  getFileContents: (path: string) => string | undefined,
): string {
  const { program, args, stdin } = call;
  const processOutput = predictProcessOutput(call);
  if (processOutput !== undefined) return processOutput;
  if (DOWNLOADERS.test(program)) return createSymbolicValue("download");
  if (printsSecrets(call)) return createSymbolicValue("secret");
  if (DATABASE_DUMPERS.test(program)) return createSymbolicValue("file");
  if (isDecoder(call)) return createSymbolicValue("decoded") + deriveSymbolicValue(stdin);
  switch (program) {
    case "":
    case ":":
    case "cd":
    case "true":
      return "";
    case "echo": {
      const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
      const text = start < 0 ? "" : args.slice(start).join(" ");
      return `${/^-n?e/.test(args[0] ?? "") ? decodeEscapes(text) : text}\n`;
    }
    case "printf":
      return formatPrintf(args[0] ?? "", args.slice(1));
    case "pwd":
      return call.context.cwd;
    case "mktemp":
      return `/tmp/tmp.${createSymbolicValue("value")}`;
    case "realpath":
    case "readlink":
      return call.resolvePath(call.getOperands()[0] ?? ".");
    case "dirname":
      return hasSymbolicValue(args[0] ?? "")
        ? createSymbolicValue("value")
        : dirname(args[0] ?? ".");
    case "which":
    case "basename":
      return getBaseName(call.getOperands()[0] ?? "");
    case "history":
      return createSymbolicValue("history");
    case "find":
    case "fd":
      return parseSearch(call).patterns.join("\n");
    case "get-childitem": {
      const [directory = "."] = call.getOperands("-Filter -Include -Exclude -Depth");
      // Windows PowerShell ignores -Include together with -LiteralPath.
      const filters = args.includes("-LiteralPath") ? ["-Filter"] : ["-Filter", "-Include"];
      const [name = "*"] = call.getOptionValues(...filters);
      return `${directory}/${call.hasFlag("-Recurse") ? "**/" : ""}${name}`;
    }
    case "ls":
      return call.getOperands().map((path) => path.includes("*") ? path : `${path}/*`).join("\n") ||
        "*";
    case "git":
      if (args.includes("--show-toplevel")) return call.context.pathContext.project;
      if (args[0] === "ls-files" || call.hasFlag("--name-only")) {
        return `**/${createSymbolicValue("value")}`;
      }
      break;
    case "grep":
    case "rg":
      if (!call.hasFlag("-l", "-L", "--files", "--files-with-matches")) break;
      return `${call.files[0]?.rawPath ?? "."}/**/${createSymbolicValue("value")}`;
    case "docker":
      if (call.hasFlag("-f", "--filter")) return createSymbolicValue("value", "selection");
  }
  // Commands that print a cache directory, such as `go env GOCACHE` and `yarn cache dir`.
  if (stdin === undefined && call.files.length === 0 && args.some((arg) => /cache$/i.test(arg))) {
    return createSymbolicValue("value", "cache");
  }
  const fileContents = call.files.filter((file) => file.action === "read").map(({ path }) =>
    getFileContents(path) ?? createSymbolicContents(path, call.context)
  );
  const input = fileContents.length > 0 ? fileContents.join("\n") : stdin;
  const isPassThrough = PASS_THROUGH_FILTERS.test(program) ||
    (program === "grep" && call.hasFlag("-v"));
  if (isPassThrough && input !== undefined) return input;
  // A filter that assigns a key copies its own text to the output.
  const addedText = /^[jy]q$/.test(program)
    ? args.filter((arg) => /[^=!<>]=[^=]|\+/.test(arg))
    : [];
  return [deriveSymbolicValue(input), ...addedText].join(" ");
}

/** Returns a symbolic value for the contents of `path`, which the command did not write. */
export function createSymbolicContents(path: string, { pathContext }: ExecutionContext): string {
  if (isSocket(path)) return createSymbolicValue("download");
  return createSymbolicValue(isSecretFile(path, pathContext) ? "secret" : "file");
}

/** Returns true if `call` prints the environment or a stored token. */
export function printsSecrets(call: Call): boolean {
  const { program, args } = call;
  if (program === "printenv") return args.length === 0 || args.some(isSecretName);
  if (/^(?:env|set|export|declare)$/.test(program)) {
    return args.every((arg) => /^-[p0x]$/.test(arg)) && Object.keys(call.env).length === 0;
  }
  return TOKEN_TOOLS.includes(program) &&
    TOKEN_COMMANDS.test(`${program} ${args.slice(0, 8).join(" ")}`);
}

export const TOKEN_TOOLS =
  "gh glab gcloud aws az security kubectl vault op pass heroku git fly secret-tool".split(" ");
const TOKEN_COMMANDS =
  /^(?:\w+ auth[ :](?:token|status.* (?:-t|--show-token))|gcloud .*(?:print-\w+-token|secrets versions access)|aws .*(?:get-secret-value|export-credentials|configure get|get-session-token|--with-decryption)|az .*(?:get-access-token|secret show)|security (?:find-\w+-password|dump-keychain)|kubectl .*(?:get secrets?\b|config view.* --raw)|vault (?:read|kv get)|op (?:read|item get)|pass show|heroku config(?::get| -|$)|git credential fill|secret-tool lookup)/;

export function isSecretName(name: string): boolean {
  return /TOKEN|SECRET|PASSW|CREDENTIAL|_KEY|APIKEY/i.test(name) &&
    !/PAGE|NEXT|CURSOR|CSRF|CACHE|PUBLIC|PROJECT_KEY|ISSUE|SORT|KEYWORD|_(?:ID|NAME|PATH|FILE|URL)$/i
      .test(name);
}

function isDecoder(call: Call): boolean {
  switch (call.program) {
    case "base64":
    case "base32":
    case "basenc":
    case "openssl":
      return call.hasFlag("-d", "-D", "--decode");
    case "xxd":
      return call.hasFlag("-r");
    case "tr":
      return call.args.some((arg) => /n-za-m/i.test(arg));
    case "rev":
    case "uudecode":
    case "gunzip":
    case "zcat":
      return call.stdin !== undefined;
    default:
      return false;
  }
}

function formatPrintf(format: string, values: string[]): string {
  let usedCount = 0;
  const text = format.replace(/%[-\d.]{0,9}[a-z]/g, () => values[usedCount++] ?? "");
  return decodeEscapes([text, ...values.slice(usedCount)].join("\n"));
}

/** Decodes backslash escapes. Letters written as numeric escapes mark `text` as decoded. */
function decodeEscapes(text: string): string {
  let hidesLetters = false;
  const decodedText = text.replace(ESCAPED_BYTE, (_, hex?: string, octal = "") => {
    const character = String.fromCharCode(hex ? parseInt(hex, 16) : parseInt(octal, 8));
    hidesLetters ||= /\w/.test(character);
    return character;
  }).replace(/\\[n0]/g, "\n");
  return hidesLetters ? `${createSymbolicValue("decoded")}\n${decodedText}` : decodedText;
}
