/** Text about checkpoints: in questions, at the end of a turn, and from `agent-sec undo`. */

function formatFileCount(count: number): string {
  return `${count} ${count === 1 ? "file" : "files"}`;
}

const en = {
  saved: (count: number, command: string) =>
    `A checkpoint of ${formatFileCount(count)} was saved. To restore it: ${command}`,
  partial: "It may also lose commits or further files, which undo cannot restore.",
  tooLarge: "What it would delete or overwrite is too large for a checkpoint",
  copyFailed: "What it would delete or overwrite could not be copied to a checkpoint",
  cannotUndo: (rule: string, summary: string, cause: string) =>
    `This call cannot be undone (${rule}): ${summary} (${cause})`,
  deleted: (count: number, names: string, command: string) =>
    `${count} unversioned ${
      count === 1 ? "file was" : "files were"
    } deleted (${names}) and can be restored: ${command}`,
  noCheckpoints: "No checkpoints",
  headings: ["ID", "TIME", "COMMAND", "FILES"],
  fileList: (count: number, names: string) => `${count}: ${names}`,
  restored: (count: number, id: string, command: string) =>
    `Restored ${formatFileCount(count)} from checkpoint ${id}, saved before: ${command}`,
  moreFiles: (count: number) => `and ${count} more`,
  unchanged: (id: string, command: string) =>
    `Nothing to restore: the files still match checkpoint ${id}. Other checkpoints: ${command}`,
  backupSaved: (command: string) => `What was replaced is saved too. To get it back: ${command}`,
  unreadable: (id: string) => `Skipped checkpoint ${id}, which is damaged or of a later version`,
};

const zh: typeof en = {
  saved: (count, command) => `已为 ${count} 个文件保存检查点。如需恢复：${command}`,
  partial: "它还可能丢失提交或其他文件，这些无法通过 undo 恢复。",
  tooLarge: "将被删除或覆盖的内容过大，无法保存检查点",
  copyFailed: "将被删除或覆盖的内容未能复制到检查点",
  cannotUndo: (rule, summary, cause) => `此调用无法撤销（${rule}）：${summary}（${cause}）`,
  deleted: (count, names, command) =>
    `已删除 ${count} 个未纳入版本控制的文件（${names}），可以恢复：${command}`,
  noCheckpoints: "没有检查点",
  headings: ["ID", "时间", "命令", "文件"],
  fileList: (count, names) => `${count}：${names}`,
  restored: (count, id, command) =>
    `已从检查点 ${id} 恢复 ${count} 个文件，保存于此操作之前：${command}`,
  moreFiles: (count) => `另有 ${count} 个`,
  unchanged: (id, command) => `无需恢复：文件仍与检查点 ${id} 一致。查看其他检查点：${command}`,
  backupSaved: (command) => `被替换的内容也已保存。如需取回：${command}`,
  unreadable: (id) => `已跳过检查点 ${id}：已损坏或来自更新的版本`,
};

export const CHECKPOINT_MESSAGES = { en, zh };
