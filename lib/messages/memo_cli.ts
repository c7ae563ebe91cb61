const en = {
  fileCreated: (path: string) => `Created ${path}`,
  fileKept: (path: string) => `Kept ${path}`,
  patchHint: (command: string) =>
    `The Memo works without hooks. To load it into each session, see: ${command}`,

  loadEffect: (lineCount: number) =>
    `load the shared header, at most ${lineCount} lines, when a session starts and after a compaction`,
  summaryEffect: "have each compaction's summary keep progress that is not yet in a slot",
  markEffect: "append a timestamped line to each active slot before a compaction",
  reminderEffect:
    "remind the agent once, as the context fills, to update its slot (one more model request)",
  timestampEffect:
    "rewrite the header's Last Updated at the end of a turn, if the Memo has changed",
  patchExplanation: (host: string, file: string, effects: string[]) => [
    `Nothing was changed. With this patch, ${host} will:`,
    ...effects.map((effect) => `  - ${effect}`),
    `To apply it, merge it into ${file}, beside any hooks already there, and restart ${host}.`,
    `${host} may run a project's hooks only once you approve them or trust the directory.`,
    "It names a path on this machine, so keep it out of Git.",
    "To undo it, remove these entries. To pause the hooks, set MEMO_HOOK_ENABLED=false.",
  ],

  checklist: {
    schema: "The Memo follows the schema",
    files: "Only regular files inside the Memo are read",
    content: "No secrets or injected instructions",
    size: "The header and the slots are within their limits",
    hooks: "Registered hooks run when needed and fail fast",
    scripts: "Hooks stay silent without a Memo",
    switch: "The hooks can be switched off",
    approval: "The user saw the patch and approved it",
  },
  statusLabels: { ok: "ok     ", manual: "manual ", warning: "warning", error: "error  " },
  moreDiagnostics: (count: number) => `${count} more; --json lists all`,

  fileNotRead: (reason: string) => `not read: ${reason}`,
  headerTrimmed: (lineCount: number, kibibytes: number) =>
    `a session gets only part of it, to stay within ${lineCount} lines and ${kibibytes} KiB`,
  finding: (summary: string, rule: string) => `${summary} (${rule})`,
  scanIncomplete: (reason: string) => `not fully scanned: ${reason}`,
  phaseWithoutState: "this phase is not marked Done, In Progress or Pending",
  decisionWithoutDate: "this decision has no date such as 2026-05-01",
  agentWithoutSlot: "this agent has no slot",
  slotTooLong: (lineCount: number, limit: number) =>
    `${lineCount} lines, past ${limit}: fold the older half of Accomplishments into ` +
    "Archived Summary, and keep the original in archive/",
  sectionMissing: (name: string) => `the section "## ${name}" is missing`,
  timestampMissing:
    'the title lacks an ISO 8601 stamp such as "(Last Updated: 2026-05-01T09:30:00Z)"',

  noHookRegistered: "no Memo hook is registered",
  invalidSettings: "cannot be read as JSON",
  foreignScript: "runs another Memo script: see that it reads only the Memo, limits its output, " +
    "fails fast, is silent without a Memo and can be switched off",
  otherExecutable: "runs another copy of agent-sec-hook; print the patch again",
  timeoutMissing: "has no timeout",
  timeoutOutOfRange: (seconds: number) =>
    `has a timeout that this host reads as ${seconds} seconds`,
  matcherIncomplete: (sources: string[]) => `has a matcher that leaves out ${sources.join(", ")}`,
  hookRegistered: "is registered",
  activations: {
    approved: (host: string) =>
      `was approved in ${host}, which lapses if the project's hooks or .env change; see /hooks`,
    unverified: (host: string) => `runs only if ${host} trusts it; see /hooks there`,
    unapproved: (host: string) =>
      `does not run until you approve it: start ${host} interactively in this project`,
    rejected: (host: string) => `does not run: this project's hooks were rejected in ${host}`,
    untrusted: (host: string) => `does not run: ${host} does not trust this directory`,
    disabled: (host: string) =>
      `does not run: disableAllHooks, its own switch or safe mode turns it off in ${host}`,
  },
  hooksEnabled: "set MEMO_HOOK_ENABLED=false",
  hooksDisabled: "they are switched off now",
  approvalUnknown: "only the user can tell; the Memo commands never write a settings file",
};

const zh: typeof en = {
  fileCreated: (path) => `已创建 ${path}`,
  fileKept: (path) => `已保留 ${path}`,
  patchHint: (command) => `Memo 不需要钩子也能使用。若要在每次会话中自动加载，请查看：${command}`,

  loadEffect: (lineCount) => `在会话开始时和压缩之后加载共享头部，最多 ${lineCount} 行`,
  summaryEffect: "让压缩摘要保留尚未写入槽位的进展",
  markEffect: "在压缩之前向每个活跃槽位追加一行带时间戳的记录",
  reminderEffect: "在上下文将满时提醒智能体更新自己的槽位，仅一次（会多一次模型请求）",
  timestampEffect: "若 Memo 有改动，在每轮结束时改写头部的 Last Updated",
  patchExplanation: (host, file, effects) => [
    `没有改动任何文件。应用此补丁后，${host} 会：`,
    ...effects.map((effect) => `  - ${effect}`),
    `应用方法：把它合并到 ${file} 中，保留已有的钩子，然后重启 ${host}。`,
    `${host} 可能要在你批准这些钩子或信任该目录后，才会运行项目中的钩子。`,
    "补丁含有本机路径，请勿提交到 Git。",
    "撤销方法：删除这些条目。若只想暂停，请设置 MEMO_HOOK_ENABLED=false。",
  ],

  checklist: {
    schema: "Memo 符合约定的结构",
    files: "只读取 Memo 内的普通文件",
    content: "没有密钥或注入指令",
    size: "头部和槽位未超出限制",
    hooks: "已注册的钩子按需运行并能快速失败",
    scripts: "没有 Memo 时钩子保持静默",
    switch: "钩子可以关闭",
    approval: "用户已看过补丁并同意",
  },
  statusLabels: { ok: "通过", manual: "人工", warning: "警告", error: "错误" },
  moreDiagnostics: (count) => `另有 ${count} 条；--json 会全部列出`,

  fileNotRead: (reason) => `未读取：${reason}`,
  headerTrimmed: (lineCount, kibibytes) =>
    `为了不超过 ${lineCount} 行和 ${kibibytes} KiB，会话只会得到其中一部分`,
  finding: (summary, rule) => `${summary}（${rule}）`,
  scanIncomplete: (reason) => `未能完整扫描：${reason}`,
  phaseWithoutState: "该阶段未标记为 Done、In Progress 或 Pending",
  decisionWithoutDate: "该决策缺少形如 2026-05-01 的日期",
  agentWithoutSlot: "该智能体没有槽位",
  slotTooLong: (lineCount, limit) =>
    `共 ${lineCount} 行，超过 ${limit} 行：请把 Accomplishments 中较早的一半折叠到 ` +
    "Archived Summary，并把原文存入 archive/",
  sectionMissing: (name) => `缺少小节 "## ${name}"`,
  timestampMissing: '标题缺少 ISO 8601 时间戳，例如 "(Last Updated: 2026-05-01T09:30:00Z)"',

  noHookRegistered: "尚未注册 Memo 钩子",
  invalidSettings: "无法按 JSON 读取",
  foreignScript: "运行的是其他 Memo 脚本：请确认它只读取 Memo、限制输出、快速失败、" +
    "没有 Memo 时保持静默，并且可以关闭",
  otherExecutable: "运行的是另一份 agent-sec-hook；请重新生成补丁",
  timeoutMissing: "没有设置超时",
  timeoutOutOfRange: (seconds) => `的超时会被该宿主理解为 ${seconds} 秒`,
  matcherIncomplete: (sources) => `的 matcher 遗漏了 ${sources.join("、")}`,
  hookRegistered: "已注册",
  activations: {
    approved: (host) => `曾在 ${host} 中获批准，项目的钩子或 .env 变动后批准即失效；请查看 /hooks`,
    unverified: (host) => `仅在 ${host} 信任它时才会运行；请在其中查看 /hooks`,
    unapproved: (host) => `在你批准之前不会运行：请在本项目中以交互方式启动 ${host}`,
    rejected: (host) => `不会运行：本项目的钩子已在 ${host} 中被拒绝`,
    untrusted: (host) => `不会运行：${host} 不信任此目录`,
    disabled: (host) => `不会运行：已在 ${host} 中被 disableAllHooks、其自身开关或安全模式关闭`,
  },
  hooksEnabled: "设置 MEMO_HOOK_ENABLED=false 即可",
  hooksDisabled: "钩子目前已关闭",
  approvalUnknown: "只有用户本人能确认；Memo 命令从不写入宿主的设置文件",
};

export type MemoCliMessages = typeof en;
export const MEMO_CLI_MESSAGES = { en, zh };
