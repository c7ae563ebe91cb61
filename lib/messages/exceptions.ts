/** Output of `agent-sec allow`, and the problems of the exception key. */

const en = {
  added: (description: string) => `Added ${description}`,
  removed: (description: string) => `Removed ${description}`,
  noExceptions: "No exceptions",
  nothingToPrune: "No exceptions to remove",
  expiredAt: (time: string) => `expired ${time}`,
  validUntil: (time: string) => `until ${time}`,
  asteriskIsLiteral: '"*" is not a wildcard: the exception matches only this exact command',
  keyMissing: (path: string) => `${path} is missing or empty`,
  keyReplaced: (path: string) => `${path} was replaced`,
  keyUnreadable: (path: string, cause: string) => `${path} cannot be read (${cause})`,
  orphanedExceptions: (cause: string, count: number) =>
    `${cause}, so ${count} command or value ${count === 1 ? "exception" : "exceptions"} ` +
    "cannot match: restore the key, or run agent-sec allow prune and add them again",
};

const zh: typeof en = {
  added: (description) => `已添加 ${description}`,
  removed: (description) => `已移除 ${description}`,
  noExceptions: "没有例外",
  nothingToPrune: "没有可移除的例外",
  expiredAt: (time) => `已过期于 ${time}`,
  validUntil: (time) => `有效至 ${time}`,
  asteriskIsLiteral: '"*" 不是通配符：此例外只匹配完全相同的命令',
  keyMissing: (path) => `${path} 缺失或为空`,
  keyReplaced: (path) => `${path} 已被替换`,
  keyUnreadable: (path, cause) => `${path} 无法读取（${cause}）`,
  orphanedExceptions: (cause, count) =>
    `${cause}，${count} 条命令或值例外无法匹配：请恢复该密钥，或运行 agent-sec allow prune 后重新添加`,
};

export const EXCEPTION_MESSAGES = { en, zh };
