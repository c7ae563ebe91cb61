import type { Settings } from "../config/table.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { Environment } from "../core/environment.ts";
import type { Host } from "../core/host.ts";
import type { JsonObject } from "../core/json.ts";
import type { GuardRequest, Invocation } from "../core/request.ts";
import type { GuardResponse } from "../core/response.ts";
import type { Payload } from "./payload.ts";

/** The runtime adds the signal. */
export type DecodedRequest = Omit<GuardRequest, "signal">;

export interface HandledRequest {
  request: GuardRequest;
  response: GuardResponse;
}

/** `source` is for a checkout that a host installs before the binaries are built. */
export type HookConfigVariant = "posix" | "windows" | "source";

/** The result of installing agent-sec in a host. */
export interface Installation {
  binaryDirectory: string;
  /** The program that the host's hooks start. */
  hookPath: string;
  /** What still keeps the host from calling the hooks. */
  remainingSteps: Diagnostic[];
}

export interface Installer {
  /** Installs or updates agent-sec from the binaries in `sourceDirectory`. */
  install(sourceDirectory: string, settings: Settings): Promise<Installation>;
  /** Returns false if agent-sec was not installed. */
  uninstall(settings: Settings): Promise<boolean>;
}

/** Translates between one host's wire format and ours. */
export interface HostAdapter extends Host {
  /** Returns no request for an ignored event, and one for each result of a batch. */
  decodeRequests(payload: Payload, invocation: Invocation): DecodedRequest[];
  /** Returns the JSON object for stdout, or undefined if stdout must stay empty. */
  encodeResponse(handled: HandledRequest[], payload: Payload): JsonObject | undefined;
  /** Like {@link encodeResponse}, for a message to the user that no request produced. */
  encodeNotice(message: string, payload: Payload): JsonObject | undefined;
  loadInstaller(): Promise<Installer>;
  /** Returns how long the host waits for the response to `payload`. */
  getTimeoutMs(payload: Payload): number;
  /** Checks, for `doctor`, that the host will call our hook in the project of `settings`. */
  diagnoseInstallation?(settings: Settings): Promise<Diagnostic[]>;
  /** Predicts a hook's variables, for a host that adds some from the project's files. */
  getHookEnvironment?(settings: Settings): Promise<Environment>;
  /** Returns the JSON that registers the guards. Absent for a host that runs only Memo. */
  createHookConfig?(variant: HookConfigVariant): Promise<object>;
}
