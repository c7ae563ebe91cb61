import { basename, resolve } from "pathe";
import { isObject } from "../core/json.ts";
import type { ToolCall } from "../core/operation.ts";
import type { ShellEngine } from "../engines/shell_engine.ts";
import type { Call } from "../scanners/shell/analysis/call.ts";
import { flattenJson } from "../text/flatten_json.ts";
import { extractDestinations, extractUrls, getTemplateKey } from "./destinations.ts";
import { isExternalTool } from "./untrusted_sources.ts";

const SENDING_TOOL =
  /send|post|upload|forward|share|invite|reply|publish|push|submit|create|update|add|write|notify|comment|transfer/i;
const RECIPIENT_FIELD =
  /^(?:to|b?cc|recipients?|attendees|members)$|mail|address|url|uri|webhook|endpoint|host|remote|destination/i;
const INTERPRETER =
  /^(?:(?:ba|z|da|k)?sh|source|\.|python[\d.]*|node|deno|bun|ruby|perl|php|java|pwsh|dpkg|rpm|installer)$/;
/** These run the code of the project in their working directory, or of the path that they get. */
const BUILD_TOOL =
  /^(?:npm|pnpm|yarn|bun|npx|make|pip3?|uv|poetry|cargo|go|gem|bundle|mvn|gradle|pytest)$/;
/** Programs that send nothing, and so cannot hide a destination. */
const OFFLINE_PROGRAM = /^(?:|cd|echo|printf|cat|jq|head|tail|grep|wc|true|sleep|test)$/;

/** One way in which a call uses a destination. */
export interface DestinationUse {
  /** The keys under which untrusted text may have named it, the most specific first. */
  keys: string[];
  use: "read" | "send" | "execute";
}

export interface CallUses {
  destinations: DestinationUse[];
  /** The files and directories into which the call downloads. */
  downloadPaths: string[];
  /** The files that the call runs, and the directories whose code it builds or installs. */
  executedPaths: string[];
  /** False if the call may send data to a destination that is not listed. */
  isComplete: boolean;
}

/** Returns the destinations of `tool`. `listRemoteUrls` resolves the name of a git remote. */
export async function listCallUses(
  tool: ToolCall,
  shell: ShellEngine,
  listRemoteUrls: (name: string) => Promise<string[]>,
): Promise<CallUses> {
  const uses: CallUses = {
    destinations: listArgumentUses(tool),
    downloadPaths: [],
    executedPaths: [],
    isComplete: true,
  };
  for (const operation of tool.operations) {
    if (operation.kind === "send") {
      const hasData = operation.body !== undefined ||
        !/^(?:get|head)$/i.test(operation.method ?? "get");
      uses.destinations.push(...createUses(operation.destination, hasData ? "send" : "read"));
    }
    if (operation.kind !== "execute") continue;
    const calls = (await shell.listCalls(operation)).filter((call) => !call.isDryRun);
    // Go fetches a module through its public proxy, like a registry.
    const goModules = calls.filter(({ program }) => program === "go").flatMap(({ args }) => args);
    for (const { destination, use } of await shell.listDestinations(operation)) {
      if (goModules.includes(destination)) continue;
      uses.destinations.push(...createUses(destination, use));
    }
    for (const call of calls) {
      const recipients = await listFurtherRecipients(call, listRemoteUrls);
      for (const destination of recipients) {
        uses.destinations.push(...createUses(destination, "send"));
      }
      uses.downloadPaths.push(...listDownloadPaths(call));
      uses.executedPaths.push(...listExecutedPaths(call));
      if (!hasOnlyVisibleDestinations(call, recipients)) {
        uses.isComplete = false;
      }
    }
  }
  return uses;
}

/** Returns true if `call` sends nothing, or only to destinations that its arguments spell out. */
function hasOnlyVisibleDestinations(call: Call, recipients: string[]): boolean {
  const { program, args } = call;
  if (OFFLINE_PROGRAM.test(program)) {
    return !call.files.some(({ path }) => /^\/dev\/(?:tcp|udp)\//.test(path));
  }
  if (program === "git" && args[0] !== "push") return args[0] !== "send-email";
  // A private-use character stands for a value that is unknown until the command runs.
  if (args.some((arg) => /\p{Co}/u.test(arg))) return false;
  const hasUrl = args.some((arg) => arg.includes("://"));
  if (program === "git") return hasUrl || recipients.length > 0;
  return program === "curl" && hasUrl &&
    !call.hasFlag("-K", "--config", "-x", "--proxy", "--connect-to", "--resolve");
}

/** Returns the uses of `destination`, which is a URL, a host, a mail address or a package. */
function createUses(destination: string, use: DestinationUse["use"]): DestinationUse[] {
  const isGitHubShorthand = use === "execute" && /^[\w-]+\/[\w.-]+(?:#.*)?$/.test(destination);
  const [key] = extractDestinations(isGitHubShorthand ? `github:${destination}` : destination);
  // A package's name has no key. A host has one even if its last label is unusual.
  const [hostKey] = use === "execute" || destination.includes("://")
    ? []
    : extractDestinations(`http://${destination}`);
  const keys = [...new Set([key, hostKey])].filter((each) => each !== undefined);
  const templateKey = getTemplateKey(destination);
  return [
    ...keys.length > 0 ? [{ keys, use }] : [],
    ...templateKey && use === "read" ? [{ keys: [templateKey], use: "send" as const }] : [],
  ];
}

/** Returns the uses in the arguments of a web or MCP tool. */
function listArgumentUses({ name, input }: ToolCall): DestinationUse[] {
  if (!isExternalTool(name) || !isObject(input)) return [];
  if (!SENDING_TOOL.test(name.split("__").at(-1)!)) {
    return extractUrls(flattenJson(input)).flatMap((url) => createUses(url, "read"));
  }
  const { owner, repo } = input;
  const repository = typeof owner === "string" && typeof repo === "string"
    ? `github:${owner}/${repo}`
    : "";
  const keys = extractDestinations([repository, ...listRecipientValues(input, 4)].join("\n"));
  return Array.from(keys, (key) => ({ keys: [key], use: "send" }));
}

function listRecipientValues(value: unknown, depth: number): string[] {
  if (depth === 0 || typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    RECIPIENT_FIELD.test(key) && !/body|content|text|subject/i.test(key)
      ? flattenJson(item)
      : listRecipientValues(item, depth - 1)
  );
}

/** Returns the recipients that `call` names indirectly, or in a list. */
async function listFurtherRecipients(
  call: Call,
  listRemoteUrls: (name: string) => Promise<string[]>,
): Promise<string[]> {
  const { program, args } = call;
  if (program === "git" && args[0] === "push") {
    const [, remote = "origin"] = call.getOperands();
    return await listRemoteUrls(remote);
  }
  if (program === "gh" && /^(?:create|comment|edit|upload|review)$/.test(args[1])) {
    const repositories = call.getOptionValues("-R", "--repo").map((name) =>
      name.includes("://") ? name : `github:${name}`
    );
    return [...repositories, ...extractUrls(args[2] ?? "")];
  }
  if (!/^(?:mailx?|sendmail|mutt|msmtp|swaks)$/.test(program) && args[0] !== "send-email") {
    return [];
  }
  return args.flatMap((arg) => arg.match(/[\w.+-]{1,64}@[\w.-]{1,255}/g) ?? []);
}

function listDownloadPaths(call: Call): string[] {
  const { program, args, context: { cwd } } = call;
  const urlName = basename(args.find((arg) => /:\/\/|@.*:/.test(arg))?.split("?")[0] ?? "");
  if (program === "git" && args[0] === "clone") {
    return [
      resolve(
        cwd,
        call.getOperands("-b --branch --depth -c -o")[2] ?? urlName.replace(/\.git$/, ""),
      ),
    ];
  }
  if (program !== "curl" && program !== "wget") return [];
  const paths = call.files.filter(({ action }) => action === "write").map(({ path }) => path);
  const usesUrlName = program === "wget" || call.hasFlag("-O", "--remote-name");
  return usesUrlName && urlName !== "" ? [...paths, resolve(cwd, urlName)] : paths;
}

function listExecutedPaths(call: Call): string[] {
  const { program, argv, context: { cwd, script } } = call;
  const operands = call.getOperands();
  return [
    ...argv[0]?.includes("/") ? [argv[0]] : [],
    ...INTERPRETER.test(program) ? operands.slice(0, 2) : [],
    ...BUILD_TOOL.test(program) ? [".", ...operands] : [],
    ...script ? [script.path] : [],
  ].map((path) => resolve(cwd, path));
}
