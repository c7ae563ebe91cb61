const en = {
  fixLabel: "Fix: ",
  runCommand: (command: string) => `Run ${command}`,
  checkFailed: (check: string, cause: string) => `Cannot check the ${check}: ${cause}`,
  checkFailedFix: "Make that path readable, and run doctor again",
  correctOrRemove: "Correct or remove it",

  notInstalled: (directory: string) => `The extension is not installed in ${directory}`,
  installed: (directory: string) => `The extension is installed in ${directory}`,
  enabled: "It is enabled in this directory",
  disabled: "It is disabled in this directory",
  unregisteredEvents: (events: string) => `The installed manifest has no hook for ${events}`,
  hookResponds: (response: string) => `The installed hook responds: ${response}`,
  hookUnresponsive: (path: string) => `The installed hook does not respond: ${path}`,
  reinstall: "Run scripts/deploy.sh --reinstall in agent-sec's directory",

  unknownVersion: (host: string, minimum: string) =>
    `Cannot determine the version of ${host}; ${minimum} or later is required`,
  supportedVersion: (host: string, version: string) => `${host} ${version} is supported`,
  outdatedVersion: (host: string, version: string, minimum: string) =>
    `${host} ${version} is too old: upgrade to ${minimum} or later`,

  neverCalled: (host: string) => `${host} has never called the hook`,
  neverCalledFix: (host: string) => `Restart ${host}, send a prompt, and run doctor again`,
  lastCalls: (host: string) => `${host} last called the hook at:`,
  never: "never",
  uncheckedEvents: (count: number, dayCount: number) =>
    `${count} unchecked ${count === 1 ? "event" : "events"} in the last ${dayCount} days`,

  notWritable: (directory: string, cause: string) => `Cannot write to ${directory}: ${cause}`,
  notWritableFix: "Make it a directory that you can write to, with free space",
  writable: (directory: string) => `The audit log can be written in ${directory}`,

  modes: (modes: string) => `Effective modes: ${modes}`,
  allGuardsOff: "Every guard is off: unset the *_HOOK_ENABLED settings",
  onlyObserving: (command: string) => `The scanners only observe. Run ${command}`,
  rejectedOverride: (source: string, key: string, value: unknown) =>
    `The ${
      source === "user" ? "user's config" : source
    } tries to loosen ${key} to ${value}, without effect`,

  unreadableFile: (path: string, cause: string) => `Cannot read ${path}: ${cause}`,
  noProjectOverrides: "Nothing in this project switches hooks off or loosens them",
  allHooksOff: (name: string, path: string | undefined) =>
    `${name} in ${path ?? "the environment"} switches all hooks off`,
  allHooksOffFix: (host: string, trustSetting: string) =>
    `Remove it. Only ${host}'s folder trust (${trustSetting}) stops a project from doing this`,
  hookDisabled: (setting: string, path: string) => `${setting} in ${path} switches agent-sec off`,
  hookPossiblyDisabled: (setting: string, path: string) =>
    `${setting} in ${path} names a hook by its key, which may be one of agent-sec's`,
  hookDisabledFix: (host: string) => `Turn agent-sec back on in ${host}'s /hooks`,
  loosened: (variable: string, path: string, key: string, value: unknown) =>
    `${variable} in ${path} loosens ${key} to ${value}`,
  loosenedFix: (command: string) => `Remove it, or run ${command}, which no project can loosen`,

  cliAbsent: "agent-sec-cli is not on PATH; the built-in engine checks",
  cliUnused: "agent-sec-cli is present and not used; the built-in engine checks",
  cliResponds: (path: string) => `agent-sec-cli is present and responds: ${path}`,
  cliFailedAlone: (cause: string) => `${cause}, so nothing is checked`,
  cliFailed: (cause: string) => `${cause}, so the built-in engine checks alone`,
  cliFailedFix: (command: string) => `Repair agent-sec-cli or start its daemon, or run ${command}`,
};

const zh: typeof en = {
  fixLabel: "处理：",
  runCommand: (command) => `运行 ${command}`,
  checkFailed: (check, cause) => `无法检查 ${check}：${cause}`,
  checkFailedFix: "请使该路径可读，然后重新运行 doctor",
  correctOrRemove: "请更正或删除",

  notInstalled: (directory) => `扩展未安装在 ${directory}`,
  installed: (directory) => `扩展已安装在 ${directory}`,
  enabled: "扩展在当前目录已启用",
  disabled: "扩展在当前目录已停用",
  unregisteredEvents: (events) => `已安装的清单没有为 ${events} 注册 hook`,
  hookResponds: (response) => `已安装的 hook 有响应：${response}`,
  hookUnresponsive: (path) => `已安装的 hook 没有响应：${path}`,
  reinstall: "在 agent-sec 目录中运行 scripts/deploy.sh --reinstall",

  unknownVersion: (host, minimum) => `无法确定 ${host} 的版本；需要 ${minimum} 或更高版本`,
  supportedVersion: (host, version) => `支持 ${host} ${version}`,
  outdatedVersion: (host, version, minimum) =>
    `${host} ${version} 版本过旧：请升级到 ${minimum} 或更高版本`,

  neverCalled: (host) => `${host} 从未调用过此 hook`,
  neverCalledFix: (host) => `请重启 ${host}，发送一条提示词，然后重新运行 doctor`,
  lastCalls: (host) => `${host} 最近一次调用 hook 的时间：`,
  never: "从未",
  uncheckedEvents: (count, dayCount) => `最近 ${dayCount} 天有 ${count} 个事件未能完整检查`,

  notWritable: (directory, cause) => `无法写入 ${directory}：${cause}`,
  notWritableFix: "请确保它是可写的目录，且有剩余空间",
  writable: (directory) => `审计记录可写入 ${directory}`,

  modes: (modes) => `当前模式：${modes}`,
  allGuardsOff: "所有防护均已关闭：请取消 *_HOOK_ENABLED 设置",
  onlyObserving: (command) => `扫描器目前只记录不拦截。运行 ${command}`,
  rejectedOverride: (source, key, value) =>
    `${
      { project: "项目", user: "用户配置" }[source] ?? "环境变量"
    }试图将 ${key} 放宽为 ${value}，未生效`,

  unreadableFile: (path, cause) => `无法读取 ${path}：${cause}`,
  noProjectOverrides: "此项目没有关闭或放宽任何 hook",
  allHooksOff: (name, path) => `${path ?? "环境变量"} 中的 ${name} 关闭了所有 hook`,
  allHooksOffFix: (host, trustSetting) =>
    `请删除该项。只有 ${host} 的目录信任（${trustSetting}）能阻止项目这样做`,
  hookDisabled: (setting, path) => `${path} 中的 ${setting} 关闭了 agent-sec`,
  hookPossiblyDisabled: (setting, path) =>
    `${path} 中的 ${setting} 以键值指定了某个 hook，它可能属于 agent-sec`,
  hookDisabledFix: (host) => `请在 ${host} 的 /hooks 中重新启用 agent-sec`,
  loosened: (variable, path, key, value) => `${path} 中的 ${variable} 将 ${key} 放宽为 ${value}`,
  loosenedFix: (command) => `请删除该项，或运行 ${command}，项目无法放宽它`,

  cliAbsent: "agent-sec-cli 不在 PATH 中；由内置引擎检查",
  cliUnused: "agent-sec-cli 已安装但未使用；由内置引擎检查",
  cliResponds: (path) => `agent-sec-cli 已安装且有响应：${path}`,
  cliFailedAlone: (cause) => `${cause}，因此没有任何检查`,
  cliFailed: (cause) => `${cause}，因此仅由内置引擎检查`,
  cliFailedFix: (command) => `修复 agent-sec-cli 或启动其守护进程，或运行 ${command}`,
};

export const DOCTOR_MESSAGES = { en, zh };
