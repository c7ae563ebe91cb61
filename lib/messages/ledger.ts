const en = {
  listSeparator: ", ",
  clauseSeparator: "; ",
  sentenceSeparator: " ",
  moreItems: (count: number) => `and ${count} more`,
  changeKinds: { added: "added", removed: "removed", modified: "modified" },
  finding: (rule: string, summary: string, file?: string) =>
    `${rule}${file ? ` in "${file}"` : ""} (${summary})`,

  stateSummaries: {
    unmanaged: "The skill is not managed, so it was not checked",
    hidden: "The skill is hidden or disabled, so it was not checked",
    none: "The skill has no scan",
    warn: "The skill's scan has warnings",
    drifted: "The skill changed since it was signed",
    deny: "The skill's scan found a danger",
    tampered: "The skill's records cannot be trusted",
    blocked: "The user blocked the skill",
  },
  outcomes: {
    warn: "The skill was not stopped.",
    ask: "The skill is not loaded without the user's approval.",
    block: "The skill was not loaded.",
  },

  neverScanned: "it was never scanned.",
  shadowsManagedSkill:
    "it was never scanned, and loads in place of a managed skill of the same name.",
  blocked: "the user blocked it.",
  tampered: (reason: string) => `its records cannot be trusted (${reason}).`,
  denied: (version: string, findings: string) => `the scan of ${version} found ${findings}.`,
  firstUseDenied: (findings: string) => `it is not managed, and a scan found ${findings}.`,
  drifted: (version: string, changes: string) => `it changed since ${version}: ${changes}.`,
  newFindings: (findings: string) => `New findings: ${findings}.`,
  unscannedFiles: (count: number) => `Changed files not fully scanned yet: ${count}.`,
  unblockRemedy: (command: string) => `The user can lift the block with: ${command}`,
  scanRemedy: (command: string) => `The user can check it with: ${command}`,
  reviewRemedy: (reviewCommand: string, approveCommand: string) =>
    `The user can review it with: ${reviewCommand}\nand approve it with: ${approveCommand}`,

  versionsChecked: (count: number) => `Versions checked: ${count}`,
  backupLocation: (path: string) => `What it replaced is in ${path}`,
  noChanges: (version: string) => `No changes since ${version}`,
  forgotten: (path: string) => `${path} is no longer managed`,
  keyCreated: (fingerprint: string) => `Created the signing key ${fingerprint}`,
  keyKept: (fingerprint: string) => `Kept the signing key ${fingerprint}`,
  suppressedLabel: "excused",
  skipped: (path: string, reason: string) => `skipped    ${path}: ${reason}`,
  noSkills: "No skills found",
  chainRestarted: (error: string) =>
    `Its records were damaged (${error}), so a new chain starts here`,
  loadsWithoutApproval: "It loads without a question",
  keyStatus: (fingerprint = "none yet") => `Key: ${fingerprint}`,
  modeStatus: (mode: string, unmanagedMode: string) =>
    `Mode: ${mode}; unmanaged skills: ${unmanagedMode}`,
  hookDisabled: "The hook is switched off",
  skillCounts: (counts: string) => `Skills: ${counts}`,
};

const zh: typeof en = {
  listSeparator: "、",
  clauseSeparator: "；",
  sentenceSeparator: "",
  moreItems: (count) => `另有 ${count} 项`,
  changeKinds: { added: "新增", removed: "删除", modified: "修改" },
  finding: (rule, summary, file) => `${file ? `"${file}" 中的 ` : ""}${rule}（${summary}）`,

  stateSummaries: {
    unmanaged: "技能未纳管，未作检查",
    hidden: "技能已隐藏或停用，未作检查",
    none: "技能没有扫描结果",
    warn: "技能的扫描结果含有警告",
    drifted: "技能在签名后有变动",
    deny: "技能的扫描发现了危险内容",
    tampered: "技能的记录不可信",
    blocked: "用户已封禁该技能",
  },
  outcomes: {
    warn: "该技能未被拦截。",
    ask: "未经用户批准，不会加载该技能。",
    block: "该技能未加载。",
  },

  neverScanned: "它从未经过扫描。",
  shadowsManagedSkill: "它从未经过扫描，却会取代同名的已纳管技能被加载。",
  blocked: "用户已将其封禁。",
  tampered: (reason) => `其记录不可信（${reason}）。`,
  denied: (version, findings) => `${version} 的扫描发现：${findings}。`,
  firstUseDenied: (findings) => `它未纳管，扫描发现：${findings}。`,
  drifted: (version, changes) => `自 ${version} 起已有变动：${changes}。`,
  newFindings: (findings) => `新发现：${findings}。`,
  unscannedFiles: (count) => `另有 ${count} 个变动的文件尚未完整扫描。`,
  unblockRemedy: (command) => `用户可解除封禁：${command}`,
  scanRemedy: (command) => `用户可进行检查：${command}`,
  reviewRemedy: (reviewCommand, approveCommand) =>
    `用户可查看：${reviewCommand}\n确认后批准：${approveCommand}`,

  versionsChecked: (count) => `已核验版本数：${count}`,
  backupLocation: (path) => `被替换的内容保存在 ${path}`,
  noChanges: (version) => `自 ${version} 起没有变动`,
  forgotten: (path) => `${path} 已不再纳管`,
  keyCreated: (fingerprint) => `已创建签名密钥 ${fingerprint}`,
  keyKept: (fingerprint) => `沿用现有签名密钥 ${fingerprint}`,
  suppressedLabel: "已豁免",
  skipped: (path, reason) => `已跳过     ${path}：${reason}`,
  noSkills: "未找到技能",
  chainRestarted: (error) => `其记录已损坏（${error}），从此处开始新的签名链`,
  loadsWithoutApproval: "该技能可直接加载",
  keyStatus: (fingerprint = "尚未创建") => `密钥：${fingerprint}`,
  modeStatus: (mode, unmanagedMode) => `模式：${mode}；未纳管的技能：${unmanagedMode}`,
  hookDisabled: "钩子已关闭",
  skillCounts: (counts) => `技能：${counts}`,
};

export type LedgerMessages = typeof en;
export const LEDGER_MESSAGES = { en, zh };
