import type { Call } from "../analysis/call.ts";
import { getTransferOperands, isRemote } from "../analysis/copies.ts";
import { hasSymbolicValue } from "../analysis/symbolic_values.ts";

const BODY_FLAG = /^--(?:data|form|json|upload-file|post-|body-|url-query)/;
const LOOPBACK =
  /^(?:\w+:\/\/|\/dev\/(?:tcp|udp)\/|tcp\d?:)?(?:localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[?::1\]?)(?::[^/@]*)?(?:[/?]|$)/i;
const ADDRESS = /^(?:\w+:\/\/|\/dev\/(?:tcp|udp)\/)/;

/** Returns false only if `call` names a loopback address and no other. */
export function targetsRemoteHost(call: Call): boolean {
  const words = [...call.args, ...call.files.map((file) => file.path)];
  return !words.some((word) => LOOPBACK.test(word)) ||
    words.some((word) => ADDRESS.test(word) && !LOOPBACK.test(word));
}

/** Returns true if the request of a `curl` or `wget` call has a body or a computed value. */
export function sendsRequestData(call: Call): boolean {
  return call.flags.some((flag) => BODY_FLAG.test(flag)) || call.args.some(hasSymbolicValue) ||
    (call.program === "curl" && call.getOptionValues("-d", "-F", "-T").length > 0);
}

export function usesDeleteMethod(call: Call): boolean {
  return call.getOptionValues("-X", "--method", "--request").some((method) =>
    /^delete$/i.test(method)
  );
}

/** Returns true if an `scp` or `rsync` call copies to a remote host. */
export function copiesToRemoteHost(call: Call): boolean {
  return isRemote(getTransferOperands(call).at(-1) ?? "");
}
