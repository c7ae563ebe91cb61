const en = {
  installed: (host: string, directory: string) =>
    `agent-sec is installed in ${host}, and its hook responds. It runs from ${directory}`,
  restart: (host: string) => `Restart ${host} to load it.`,
  stepRemains: (cause: string, fix: string) => `It is NOT active yet: ${cause}. ${fix}.`,
  reviewHooks: (program: string) =>
    `Start ${program} in a terminal and trust agent-sec's hooks when it asks, or under /hooks`,
  onlyObserving: (command: string) =>
    `The scanners only observe. To turn protection on, run: ${command} config set profile protect`,
  uninstalled: (host: string, directory: string) =>
    `agent-sec is removed from ${host}. Its settings and records remain in ${directory}`,
  notInstalled: (host: string) => `agent-sec is not installed in ${host}`,

  registered: (host: string) => `The plugin is installed in ${host}`,
  notRegistered: (host: string) => `${host} no longer has the plugin`,
  notReviewed: (host: string) => `${host} skips the hooks until you have reviewed them`,
  hooksDisabled: (setting: string, path: string) => `${setting} in ${path} switches agent-sec off`,
  loadsCode: (variable: string, path: string) =>
    `${variable} in ${path} can load the project's code into every hook`,
  removeSetting: "Remove that setting",
};

const zh: typeof en = {
  installed: (host, directory) =>
    `agent-sec 已安装到 ${host}，其 hook 有响应。程序位于 ${directory}`,
  restart: (host) => `重启 ${host} 后生效。`,
  stepRemains: (cause, fix) => `目前尚未生效：${cause}。${fix}。`,
  reviewHooks: (program) => `在终端中启动 ${program}，在询问时或通过 /hooks 信任 agent-sec 的 hook`,
  onlyObserving: (command) =>
    `扫描器目前只做记录。要开启防护，请运行：${command} config set profile protect`,
  uninstalled: (host, directory) => `已从 ${host} 移除 agent-sec。设置和记录仍保留在 ${directory}`,
  notInstalled: (host) => `${host} 中未安装 agent-sec`,

  registered: (host) => `插件已安装到 ${host}`,
  notRegistered: (host) => `${host} 中已没有该插件`,
  notReviewed: (host) => `在你审查之前，${host} 会跳过这些 hook`,
  hooksDisabled: (setting, path) => `${path} 中的 ${setting} 关闭了 agent-sec`,
  loadsCode: (variable, path) => `${path} 中的 ${variable} 可将项目的代码加载到每个 hook 中`,
  removeSetting: "请删除该设置",
};

export const INSTALL_MESSAGES = { en, zh };
