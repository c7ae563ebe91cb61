import { localize, type Localized } from "../core/localized.ts";

const en = {
  unreadableFile: {
    system: (path: string, cause: string) =>
      `Cannot read ${path}: ${cause}. The protect profile applies, without exceptions, until it is fixed`,
    user: (path: string, cause: string) =>
      `Cannot read ${path}: ${cause}. The protect profile applies until it is fixed`,
    project: (path: string, cause: string) =>
      `Cannot read ${path}: ${cause}. None of it is applied`,
  },
  emptyFile: (path: string) => `${path} is empty; restore its content or delete it`,
  misnamedFile: (path: string, expectedName: string) =>
    `${path} is not read; its settings belong in ${expectedName}`,
  duplicateKey: (path: string, lineNumber: number) =>
    `${path}: duplicate key on line ${lineNumber}; only one of its values is applied`,
  unknownKey: (location: string, name: string, nearestKey: string) =>
    `${location}: unknown key ${name}; the nearest valid one is "${nearestKey}"`,
  invalidValue: (location: string, value: string | undefined, expectedValues: string) =>
    `${location} has ${value ? `the invalid value "${value}"` : "an invalid value"}, ` +
    `so it is not applied; use ${expectedValues}`,
  wrongScope: (path: string, name: string, scopes: string[]) =>
    `${path}: ${name} is not applied, because only the ${scopes.join(" or ")} config may set it`,
  invalidEntry: (path: string, name: string, cause: string) =>
    `${path}: ${name} is not applied: ${cause}`,
  invalidRule: (path: string, name: string, cause: string) =>
    `${path}: Cannot load rule "${name}": ${cause}`,
  projectVariableIgnored: (variable: string, path: string) =>
    `${variable} in ${path} is ignored, because a project may not move the audit log`,
  unverifiedVariableIgnored: (variable: string, path: string, cause: string) =>
    `${variable} is ignored, because ${path} may have set it and cannot be read: ${cause}`,
  rejectedOverride: (key: string, value: unknown, source: string) =>
    `Not applied: ${key} = ${value} from ${source}, which can only tighten`,
};

const zh: typeof en = {
  unreadableFile: {
    system: (path, cause) =>
      `无法读取 ${path}：${cause}。修复之前按 protect 配置运行，且例外均不生效`,
    user: (path, cause) => `无法读取 ${path}：${cause}。修复之前按 protect 配置运行`,
    project: (path, cause) => `无法读取 ${path}：${cause}。其中的设置均未生效`,
  },
  emptyFile: (path) => `${path} 是空文件；请恢复其内容或将其删除`,
  misnamedFile: (path, expectedName) => `${path} 不会被读取；其中的设置应写入 ${expectedName}`,
  duplicateKey: (path, lineNumber) => `${path}：第 ${lineNumber} 行的键重复；只有其中一个值生效`,
  unknownKey: (location, name, nearestKey) =>
    `${location}：未知的键 ${name}；最接近的有效键是 "${nearestKey}"`,
  invalidValue: (location, value, expectedValues) =>
    `${location} 的值${value ? ` "${value}"` : ""}无效，未生效；可用值：${expectedValues}`,
  wrongScope: (path, name, scopes) =>
    `${path}：${name} 未生效，它只能在 ${scopes.join(" 或 ")} 级别的配置中设置`,
  invalidEntry: (path, name, cause) => `${path}：${name} 未生效：${cause}`,
  invalidRule: (path, name, cause) => `${path}：无法加载规则 "${name}"：${cause}`,
  projectVariableIgnored: (variable, path) =>
    `已忽略 ${path} 中的 ${variable}：项目不得更改审计日志的位置`,
  unverifiedVariableIgnored: (variable, path, cause) =>
    `已忽略 ${variable}：它可能来自 ${path}，而该文件无法读取：${cause}`,
  rejectedOverride: (key, value, source) =>
    `未生效：${key} = ${value}，来自 ${source}；它只能收紧设置`,
};

export const CONFIG_MESSAGES = { en, zh };

/** Returns the message that `format` picks from the catalog, in every language. */
export function localizeConfigMessage(format: (messages: typeof en) => string): Localized {
  return localize((language) => format(CONFIG_MESSAGES[language]));
}
