import type { Settings } from "../config/table.ts";
import { SERVER_MESSAGES } from "../messages/server.ts";
import { listRunningServers, stopServer } from "../server/directory.ts";
import { describeServerStatus } from "../server/status.ts";
import { defineCommand } from "./framework/command.ts";
import { FORMAT_OPTION, printResult } from "./framework/format.ts";

const statusCommand = defineCommand({
  summary: "Show whether the server is running, and its process id",
  options: { format: FORMAT_OPTION },
  run({ options, settings }) {
    const servers = listRunningServers(settings.paths);
    const status = {
      enabled: settings.values["server.enabled"],
      running: servers.length > 0,
      pid: servers[0]?.pid ?? null,
      servers,
    };
    printResult(options.format, status, [describeServerStatus(servers, settings)]);
    return 0;
  },
});

const stopCommand = defineCommand({
  summary: "Stop the server; the next event starts it again",
  options: { format: FORMAT_OPTION },
  async run({ options, settings }) {
    const pids = await stopServers(settings);
    const messages = SERVER_MESSAGES[settings.language];
    const line = pids.length === 0 ? messages.notRunning : messages.stopped(pids);
    printResult(options.format, { stopped: pids }, [line]);
    return 0;
  },
});

export const serverCommand = defineCommand({
  summary: "Show or stop the resident server",
  description: "The first event starts the server, which exits after 10 minutes without one. " +
    "To turn it off, set server.enabled to false.",
  subcommands: { status: statusCommand, stop: stopCommand },
});

/** Stops every server of the state directory, and returns their pids once they have exited. */
async function stopServers({ paths, language }: Settings): Promise<number[]> {
  const servers = listRunningServers(paths);
  for (const { directory, pid } of servers) {
    if (!await stopServer(directory)) throw new Error(SERVER_MESSAGES[language].stopTimedOut(pid));
  }
  return servers.map(({ pid }) => pid);
}
