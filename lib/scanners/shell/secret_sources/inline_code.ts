import type { Call, Code } from "../analysis/call.ts";
import { tokenizeSource } from "../inline/tokens.ts";
import { getSecretFileFormat } from "./files.ts";
import { hasSecretName } from "./names.ts";
import type { SecretSource } from "./types.ts";

const PRINTS = /\b(?:p?print\w*|puts|p|say|echo|console|stdout|stderr|dump|var_dump|logg\w+)\b/;
const ENVIRONMENT = /(?:^|\.)(?:environ|env|ENV|getenv)(?:\.|$)/;
const WHOLE_ENVIRONMENT =
  /\b(?:os\.environ|process\.env|ENV)(?:\.(?:items|values|copy|to_h)\b|\s*(?:[),:;]|$))|\bDeno\.env\.toObject/m;

/** Returns true if the inline `code` of `call` writes to standard output or standard error. */
export function printsOutput(call: Call, code: Code): boolean {
  return PRINTS.test(code.text) || call.hasFlag("-p", "--print");
}

/** Returns the secret files, variables and fields that the inline `code` of `call` refers to. */
export function findInlineSources(call: Call, code: Code): SecretSource[] {
  const { pathContext } = call.context;
  const sources: SecretSource[] = [];
  const tokens = tokenizeSource(code.text, code.language === "node");
  const addLookup = (container: string, name: string) => {
    const kind = ENVIRONMENT.test(container) ? "variable" : "field";
    if (hasSecretName(name)) sources.push({ kind, name, format: "value" });
  };
  for (const [index, { kind, text }] of tokens.entries()) {
    const previous = tokens[index - 1]?.text;
    const container = tokens[index - 2]?.text ?? "";
    if (kind === "name") {
      const isMember = text.includes(".") || previous === ".";
      if (isMember && tokens[index + 1]?.text !== "(") addLookup(text, text.split(".").at(-1)!);
      if (/(?:get_password|get_secret_value|dotenv_values)$/.test(text)) {
        sources.push({ kind: "manager", name: text, format: "document" });
      }
    } else if (kind === "string" && /^\S{1,300}$/.test(text)) {
      const isKey = previous === "[" || previous === "{" || /get(?:env)?$|fetch$/.test(container);
      const path = call.resolvePath(text.replace(/^~(?=\/)/, () => pathContext.home));
      const format = !isKey && /[./]/.test(text) && getSecretFileFormat(path, pathContext);
      if (format) sources.push({ kind: "file", name: path, format });
      else if (isKey) addLookup(container, text);
    }
  }
  if (WHOLE_ENVIRONMENT.test(code.text)) {
    sources.push({ kind: "environment", name: call.program, format: "document" });
  }
  return sources;
}
