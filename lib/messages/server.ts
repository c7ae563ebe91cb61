const en = {
  running: (pids: number[]) => `The server is running, pid ${pids.join(", ")}`,
  notRunning: "The server is not running",
  startsOnDemand: "The server is not running; the next event starts it",
  disabled: "The server is turned off by server.enabled, so each event starts a process",
  usesCli: "The server is not used with agent-sec-cli, so each event starts a process",
  unsupported: "The server is not used on Windows, so each event starts a process",
  stopped: (pids: number[]) => `Stopped the server, pid ${pids.join(", ")}`,
  stopTimedOut: (pid: number) =>
    `Cannot stop the server: process ${pid} has not exited, but it receives no further events`,
};

const zh: typeof en = {
  running: (pids) => `常驻服务正在运行，pid ${pids.join("、")}`,
  notRunning: "常驻服务未运行",
  startsOnDemand: "常驻服务未运行；下一个事件会启动它",
  disabled: "常驻服务已由 server.enabled 关闭，每个事件都会启动一个进程",
  usesCli: "使用 agent-sec-cli 时不使用常驻服务，每个事件都会启动一个进程",
  unsupported: "Windows 上不使用常驻服务，每个事件都会启动一个进程",
  stopped: (pids) => `已停止常驻服务，pid ${pids.join("、")}`,
  stopTimedOut: (pid) => `无法停止常驻服务：进程 ${pid} 尚未退出，但不会再收到事件`,
};

export const SERVER_MESSAGES = { en, zh };
