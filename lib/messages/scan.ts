const en = {
  incomplete: (reason: string) => `Not fully checked: ${reason}`,
  calls: "Calls",
  shellItself: "(the shell itself)",
  workingDirectory: (directory: string) => `in ${directory}`,
  omitted: (count: number) => `… ${count} more`,
  matchedRule: (id: string, severity: string, callNumber: number) =>
    `${id} (${severity}), call ${callNumber}`,
  advice: (text: string) => `Instead: ${text}`,
  noMatch: "No rule matches",
  customPattern: "A custom pattern",
  exceptionsForbidden: "The administrator forbids exceptions to this rule",
  flaggedExamples: "Flagged:",
  cleanExamples: "Not flagged:",
  fileActions: {
    read: "reads",
    write: "overwrites",
    append: "appends to",
    edit: "edits",
    delete: "deletes",
    move: "moves",
    link: "links to",
    chmod: "changes the permissions of",
  },
};

const zh: typeof en = {
  incomplete: (reason) => `未能完整检查：${reason}`,
  calls: "调用",
  shellItself: "（shell 自身）",
  workingDirectory: (directory) => `目录 ${directory}`,
  omitted: (count) => `… ${count} 项未显示`,
  matchedRule: (id, severity, callNumber) => `${id} (${severity}), 调用 ${callNumber}`,
  advice: (text) => `建议： ${text}`,
  noMatch: "没有规则命中",
  customPattern: "自定义模式",
  exceptionsForbidden: "管理员禁止为此规则设置例外",
  flaggedExamples: "会命中：",
  cleanExamples: "不会命中：",
  fileActions: {
    read: "读取",
    write: "覆盖",
    append: "追加",
    edit: "编辑",
    delete: "删除",
    move: "移动",
    link: "链接到",
    chmod: "更改权限",
  },
};

/** The messages of `explain`, `rules` and the scan commands. */
export const SCAN_MESSAGES = { en, zh };
