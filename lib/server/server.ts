import { dirname } from "pathe";
import { loadSettings } from "../config/load.ts";
import type { Invocation } from "../core/request.ts";
import { getFileStamp, tryOrUndefined } from "../platform/files.ts";
import { collectGarbageIfGrown } from "../platform/memory.ts";
import { handleInvocation } from "../runtime/handle_invocation.ts";
import { Connection } from "./connection.ts";
import { getQueuePath, removeServerDirectory } from "./directory.ts";
import { canUseServer } from "./eligibility.ts";
import { DECLINE, encodeResponse } from "./protocol.ts";

const IDLE_TIMEOUT_MS = 10 * 60 * 1000;
const HEARTBEAT_INTERVAL_MS = 250;
/** The longest timeout of any host. No client waits for a response after it. */
const DRAIN_TIMEOUT_MS = 15_000;
/** A read of this size empties the pipe, so that it never ends within a line. */
const QUEUE_BUFFER_BYTES = 1024 * 1024;

type Queue = Pick<Deno.FsFile, "read">;

/**
 * Responds to each client whose channel appears on `queue`. Resolves after `idleTimeoutMs` without an
 * event, or once `directory` or `executablePath` has been removed or replaced.
 */
export function runServer(
  directory: string,
  queue: Queue,
  executablePath: string,
  idleTimeoutMs: number = IDLE_TIMEOUT_MS,
): Promise<void> {
  return new Server(directory, executablePath, idleTimeoutMs).run(queue);
}

class Server {
  readonly #connections = new Map<Connection, Promise<void>>();
  readonly #stopped = Promise.withResolvers<void>();
  readonly #queueId: string | undefined;
  readonly #executableStamp: string | undefined;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;
  #lastHeartbeatTime = 0;
  #heartbeatTimer: ReturnType<typeof setInterval> | undefined;

  constructor(
    private readonly directory: string,
    private readonly executablePath: string,
    private readonly idleTimeoutMs: number,
  ) {
    this.#queueId = this.#getQueueId();
    this.#executableStamp = getFileStamp(this.executablePath);
  }

  async run(queue: Queue): Promise<void> {
    // Where the system has no watcher left, the next event or the idle timeout finds the change.
    const watcher = tryOrUndefined(() =>
      Deno.watchFs([dirname(this.directory), this.executablePath], { recursive: false })
    );
    this.#stopIfOutdated();
    this.#resetIdleTimer();
    if (watcher) this.#watchFiles(watcher).catch(() => {});
    await Promise.race([this.#stopped.promise, this.#acceptClients(queue).catch(() => {})]);

    if (this.#ownsDirectory()) removeServerDirectory(this.directory);
    watcher?.close();
    const drainTimeout = Promise.withResolvers<void>();
    const drainTimer = setTimeout(drainTimeout.resolve, DRAIN_TIMEOUT_MS);
    await Promise.race([Promise.all(this.#connections.values()), drainTimeout.promise]);
    clearTimeout(drainTimer);
    clearTimeout(this.#idleTimer);
  }

  async #watchFiles(watcher: Deno.FsWatcher): Promise<void> {
    for await (const _event of watcher) this.#stopIfOutdated();
  }

  async #acceptClients(queue: Queue): Promise<void> {
    const buffer = new Uint8Array(QUEUE_BUFFER_BYTES);
    for (let count; (count = await queue.read(buffer)) !== null;) {
      // An empty line only tests whether we are running.
      const channels = new TextDecoder().decode(buffer.subarray(0, count)).match(/^\w+$/gm) ?? [];
      for (const channel of channels) {
        const connection = tryOrUndefined(() => new Connection(this.directory, channel));
        if (connection === undefined) this.#stopIfOutdated();
        else this.#trackConnection(connection, this.#serveConnection(connection));
      }
    }
  }

  /** Sends heartbeats on `connection` until `completion` settles, and then closes it. */
  #trackConnection(connection: Connection, completion: Promise<void>): void {
    this.#heartbeatTimer ??= setInterval(() => this.#sendHeartbeats(), HEARTBEAT_INTERVAL_MS);
    const closeConnection = () => {
      connection.close();
      this.#connections.delete(connection);
      if (this.#connections.size > 0) return;
      clearInterval(this.#heartbeatTimer);
      this.#heartbeatTimer = undefined;
      collectGarbageIfGrown();
    };
    // After a failure the client has either exited or falls back to a one-shot run.
    this.#connections.set(connection, completion.then(closeConnection, closeConnection));
  }

  #sendHeartbeats(): void {
    this.#lastHeartbeatTime = performance.now();
    for (const connection of this.#connections.keys()) connection.sendHeartbeat();
  }

  async #serveConnection(connection: Connection): Promise<void> {
    const request = await connection.readRequest();
    await connection.respond(await this.#handleRequest(request).catch(() => DECLINE));
    // Timers do not fire between requests that became ready in the same turn of the event loop.
    if (performance.now() - this.#lastHeartbeatTime > HEARTBEAT_INTERVAL_MS) this.#sendHeartbeats();
    await connection.waitForRelease();
  }

  async #handleRequest(request: Invocation): Promise<string> {
    if (this.#stopIfOutdated()) return DECLINE;
    const invocation: Invocation = {
      ...request,
      workingDirectory: Deno.realPathSync(request.workingDirectory),
    };
    let isDeclined = false;
    // Loading the settings precedes every side effect, so a declined event leaves no trace.
    const output = await handleInvocation(invocation, async (settingsRequest) => {
      const settings = await loadSettings(settingsRequest);
      if (canUseServer(settings)) return settings;
      isDeclined = true;
      const isDisabledByUser = !settings.values["server.enabled"] &&
        settings.sources["server.enabled"] === "user";
      if (isDisabledByUser) this.#stopped.resolve();
      throw new Error("the server may not handle this event");
    });
    if (isDeclined) return DECLINE;
    this.#resetIdleTimer();
    return encodeResponse(output);
  }

  #resetIdleTimer(): void {
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(this.#stopped.resolve, this.idleTimeoutMs);
  }

  /** Stops the server, and returns true, if its directory or executable was removed or replaced. */
  #stopIfOutdated(): boolean {
    const isOutdated = !this.#ownsDirectory() || this.#executableStamp === undefined ||
      getFileStamp(this.executablePath) !== this.#executableStamp;
    if (isOutdated) this.#stopped.resolve();
    return isOutdated;
  }

  #ownsDirectory(): boolean {
    return this.#queueId !== undefined && this.#getQueueId() === this.#queueId;
  }

  /** The inode identifies the queue: it cannot be reused while we have it open. */
  #getQueueId(): string | undefined {
    return tryOrUndefined(() => String(Deno.statSync(getQueuePath(this.directory)).ino));
  }
}
