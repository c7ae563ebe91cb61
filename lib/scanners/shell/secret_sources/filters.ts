import type { Call } from "../analysis/call.ts";
import { createCallMatcher, hasArgument } from "../rules/pattern.ts";

/** Calls that print nothing of their standard input or of the files that they are given. */
const CONSUMERS = createCallMatcher(
  "wc|cmp|read|mapfile|source|.|export|true|:|test|[|cd|pushd|md5|md5sum|shasum|sha1sum|sha256sum",
  "ls|ll|dir|tree|eza|stat|file|du|find|fd|realpath|readlink|dirname|basename|lsof|getfacl|which",
  "cp|mv|ln|rm|shred|install|touch|mkdir|chmod|chown|chgrp|rsync|scp|zip|sponge|truncate",
  "curl|wget|http|https|xh|nc|ssh|ssh-add|ssh-keygen|ssh-copy-id|chpasswd|passwd|pbcopy|xclip",
  "docker|helm|gh|glab|npm|vault|az|aws|gcloud|kubectl|wrangler|vercel|fly|code|psql|mysql",
  "echo|printf",
  "grep|egrep|fgrep|rg -q|-c|-l|-L|--quiet|--count|--files-with-matches",
  "sed|perl|yq -i|--in-place",
  "openssl -noout|-pubout|-out",
  "openssl x509|s_client|dgst",
  ["tar", (call) => !call.hasFlag("-O", "--to-stdout")],
  ["git", (call) => !printsGitContents(call)],
  // These keep only the names of `NAME=value` lines.
  [
    "cut",
    (call) => call.getOptionValues("-f").join() === "1" && hasArgument(/^(?:-d)?[=:]$/)(call),
  ],
  [
    "awk",
    (call) => hasArgument(/^\{ ?print \$1 ?\}$/)(call) && call.getOptionValues("-F").join() === "=",
  ],
  ["sed", hasArgument(/^s([/|#])=\.\*\$?\1[^&\\]*$/)],
  ["jq|yq", hasArgument(/(?:^|\| ?)(?:keys|length|type)(?:\[\])?$/)],
);

/** Filters that remove the names from a document, or encode it. */
const VALUE_EXTRACTORS = createCallMatcher(
  "cut|base64|base32|xxd|od|hexdump|rev",
  "grep|egrep|rg -o|--only-matching",
  ["awk", hasArgument(/print\s*\$(?:[2-9]|NF)/)],
  ["sed", hasArgument(/^s(.)[^\n]{0,200}?\1(?:\\1)?\1[gp]*$/)],
  ["jq|yq", hasArgument(/^\.\w[\w.]*$/)],
);

function printsGitContents(call: Call): boolean {
  return /^(?:show|diff|blame|grep|cat-file)$/.test(call.args[0] ?? "")
    ? !call.hasFlag("--stat", "--name-only", "--name-status", "--quiet")
    : call.hasFlag("-p", "--patch") && call.args[0] !== "add";
}

/** Returns true unless `call` is known to print nothing of its standard input and input files. */
export function mayPrintInput(call: Call): boolean {
  return !CONSUMERS.matches(call);
}

/** Returns true if `call` is expected to print its arguments. */
export function printsArguments(call: Call): boolean {
  return /^(?:echo|printf|print|write-(?:output|host)|jq|yq|awk|sed|expr)$/.test(call.program) ||
    (call.program === "curl" && call.hasFlag("-v", "--verbose", "--trace", "--trace-ascii"));
}

/** Returns true if the output of `call` has the values of its input without their names. */
export function extractsValues(call: Call): boolean {
  return VALUE_EXTRACTORS.matches(call);
}
