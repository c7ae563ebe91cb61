import { type Call, isFlag } from "../analysis/call.ts";
import { getTransferOperands, isRemote } from "../analysis/copies.ts";
import { formatSymbolicValues, hasOrigin } from "../analysis/symbolic_values.ts";
import { copiesToRemoteHost, sendsRequestData } from "../rules/destinations.ts";
import { createCallMatcher } from "../rules/pattern.ts";

export interface Destination {
  /** A URL, host or package name as written, with `$NAME` for an unknown variable. */
  destination: string;
  /** `execute` if code from the destination is installed or run. */
  use: "read" | "send" | "execute";
}

const URL = /^(?:--?[\w-]+=)?((?:git\+)?[a-z]+:\/\/\S+|[\w.-]+@[\w.-]+:\S+)$/i;
const HOST = /^(?:[\w.-]+@)?[^\s/:@]+\.[a-z\d]+(?::\d+)?(?:[/?]\S*)?$/i;
const HTTP_VALUE_OPTIONS = "-o -O -H -d -F -T -u -X -A -b -c -w --output --output-document " +
  "--header --data --data-binary --data-raw --data-urlencode --json --form --upload-file --user";
const INSTALL_VALUE_OPTIONS = "-r --requirement -c --constraint -e -t --target --prefix -C " +
  "--dir --filter -F -w --workspace --python --version --features --group";

const INSTALLERS = createCallMatcher(
  "npm|pnpm|yarn|bun|pip|pipx|uv|poetry|cargo|gem|go|composer|brew|deno install|i|add|get|require",
  "uv pip|tool install",
);
const PACKAGE_RUNNERS = createCallMatcher("npx|pnpx|bunx|uvx", "pnpm|yarn dlx", "pipx run");
const SENDERS = createCallMatcher(
  "nc|socat|telnet|ssh|ftp|sftp|lftp|mail|mailx|sendmail|dig|nslookup|host|ping",
);
const HTTP_CLIENT = /^(?:curl|wget|https?|xh|iwr|aria2c)$/;

/** Returns the network destinations of `calls`, each with the way in which it is used. */
export function listDestinations(calls: readonly Call[]): Destination[] {
  const runsDownload = calls.some((call) => hasOrigin(call.code?.text, "download"));
  return calls.filter((call) => !call.isDryRun)
    .flatMap((call) => listCallDestinations(call, runsDownload))
    .map(({ destination, use }) => ({ destination: formatSymbolicValues(destination), use }));
}

function listCallDestinations(call: Call, runsDownload: boolean): Destination[] {
  const { program, args } = call;
  const toDestinations = (names: string[], use: Destination["use"]) =>
    [...new Set(names)].map((destination) => ({ destination, use }));
  const urls = args.flatMap((arg) => URL.exec(arg)?.[1] ?? []);
  if (HTTP_CLIENT.test(program)) {
    const operands = call.getOperands(
      program === "curl" ? HTTP_VALUE_OPTIONS.replace(" -O ", " ") : HTTP_VALUE_OPTIONS,
    );
    const addresses = [...operands, ...call.getOptionValues("--url")]
      .filter((operand) => URL.test(operand) || HOST.test(operand));
    const use = runsDownload ? "execute" : sendsRequestData(call) ? "send" : "read";
    return toDestinations(addresses, use);
  }
  if (INSTALLERS.matches(call) || PACKAGE_RUNNERS.matches(call)) {
    const operands = call.getOperands(INSTALL_VALUE_OPTIONS);
    const packages = INSTALLERS.matches(call)
      ? operands.slice(/^(?:pip|tool)$/.test(operands[0]) ? 2 : 1)
      : operands.filter((operand) => operand !== "dlx" && operand !== "run").slice(0, 1);
    return toDestinations([...urls, ...packages.filter((name) => !/^[./]/.test(name))], "execute");
  }
  if (program === "scp" || program === "rsync") {
    const hosts = getTransferOperands(call).filter(isRemote).map((operand) =>
      operand.split(":")[0]
    );
    return toDestinations(hosts, copiesToRemoteHost(call) ? "send" : "read");
  }
  if (SENDERS.matches(call)) {
    const host = args.find((arg, index) => HOST.test(arg) && !/^-[iFo]$/.test(args[index - 1]));
    return toDestinations(host === undefined || isFlag(host) ? urls : [host], "send");
  }
  if (program === "git" && /^(?:clone|fetch|pull|push|remote|submodule)$/.test(args[0])) {
    return toDestinations(urls, args[0] === "push" || args[0] === "remote" ? "send" : "read");
  }
  if (/^(?:deno|bun)$/.test(program)) return toDestinations(runsDownload ? urls : [], "execute");
  const sockets = call.files.flatMap(({ path }) =>
    /^\/dev\/(?:tcp|udp)\/([^/]+)/.exec(path)?.[1] ?? []
  );
  return toDestinations(sockets, "send");
}
