const en = {
  outputMasked: "The tool did run; do not run it again.",
  placeholderGuide: (found: string) =>
    `agent-sec replaced ${found} in this output with [REDACTED_…] placeholders. Equal placeholders stand for equal values. Keep them as they are when you edit or write files: the real values are put back. In a command, refer to a credential through its variable or file.`,
  needsApproval: (rule: string, cause: string) => `File change needs approval (${rule}): ${cause}`,
  notRun: (rule: string, cause: string) => `Tool not run (${rule}): ${cause}`,
  copiesCredential: (placeholder: string, source: string, destination: string) =>
    `it would copy the credential behind ${placeholder} from ${source} to ${destination}.`,
  sendsCredential: (placeholder: string) =>
    `${placeholder} stands for a masked credential, which is never put into a command, URL or tool call.`,
  useEnvFile: (variable: string, path: string) =>
    `Use "$${variable}" in a shell command, after: set -a; . ${path}; set +a`,
  useVariable: (variable: string) => `Use "$${variable}" in a shell command.`,
  useFile: (path: string) => `Let a shell command read it from ${path}, without printing it.`,
  useSubstitution: (source: string) =>
    `Let a shell command get it with $(…) from where it came (${source}), or ask the user to put it in a variable.`,
  valueNotFound: (placeholder: string, source: string) =>
    `the value behind ${placeholder} cannot be restored, because its source (${source}) no longer holds it or is not a file. Read it again from a file, or ask the user.`,
  couldComeBack: (placeholder: string) =>
    `the value behind ${placeholder} is not restored here, because it could come back unmasked. Run the command in the foreground, or let it read the value from its file.`,
  needsQuotes: (placeholder: string) =>
    `the value behind ${placeholder} could change the meaning of the command. Put the placeholder alone between quotes, or let the command read the value from its file.`,
  hostCannotRestore: (placeholder: string, host: string) =>
    `${host} does not let agent-sec restore ${placeholder} in this call. Change only the other lines, and leave that value as it is.`,
  editMayFail: (placeholder: string) =>
    `the patch does not match the file exactly, and its error would show the value behind ${placeholder}. Read the file again and copy its lines exactly, or change only other lines.`,
  altered: (placeholder: string) =>
    `${placeholder} is not a placeholder that agent-sec gave you, so it cannot be restored. Copy the placeholder exactly, with its suffix, or use the variable or file that holds the value.`,
  misspelled: (placeholder: string) =>
    `the call holds ${placeholder} with other brackets, escapes or letter case, so it would be used in place of the value. Copy the placeholder exactly, or use the variable or file that holds the value.`,
  writeBack: (placeholder: string, file: string) =>
    `${placeholder} is a placeholder that cannot be restored, and writing it to ${file} would destroy the real value there. Read the file again and use the placeholder that it shows, or edit only the other lines.`,
};

const zh: typeof en = {
  outputMasked: "工具已经执行，请勿重复执行。",
  placeholderGuide: (found) =>
    `agent-sec 已将此输出中的${found}替换为 [REDACTED_…] 占位符。相同的占位符代表相同的值。编辑或写入文件时请原样保留它们，真实值会被还原。在命令中，请通过变量或文件引用凭据。`,
  needsApproval: (rule, cause) => `文件修改需要批准（${rule}）：${cause}`,
  notRun: (rule, cause) => `工具未执行（${rule}）：${cause}`,
  copiesCredential: (placeholder, source, destination) =>
    `这会把 ${placeholder} 所代表的凭据从 ${source} 复制到 ${destination}。`,
  sendsCredential: (placeholder) =>
    `${placeholder} 代表已掩码的凭据，它不会被放入命令、URL 或工具调用。`,
  useEnvFile: (variable, path) =>
    `请在 shell 命令中使用 "$${variable}"，并先执行：set -a; . ${path}; set +a`,
  useVariable: (variable) => `请在 shell 命令中使用 "$${variable}"。`,
  useFile: (path) => `请让 shell 命令从 ${path} 读取该值，且不要打印它。`,
  useSubstitution: (source) =>
    `请让 shell 命令用 $(…) 从其来源（${source}）获取该值，或请用户将它放入变量。`,
  valueNotFound: (placeholder, source) =>
    `无法还原 ${placeholder} 所代表的值：其来源（${source}）已不再包含该值，或不是文件。请从文件重新读取，或询问用户。`,
  couldComeBack: (placeholder) =>
    `此处不还原 ${placeholder} 所代表的值，因为它可能未经掩码就返回。请在前台运行该命令，或让命令从文件读取该值。`,
  needsQuotes: (placeholder) =>
    `${placeholder} 所代表的值可能改变命令的含义。请将占位符单独放在引号内，或让命令从文件读取该值。`,
  hostCannotRestore: (placeholder, host) =>
    `${host} 不允许 agent-sec 在此调用中还原 ${placeholder}。请只修改其他行，保持该值不变。`,
  editMayFail: (placeholder) =>
    `补丁与文件内容不完全一致，其报错会显示 ${placeholder} 所代表的值。请重新读取文件并逐字复制其中的行，或只修改其他行。`,
  altered: (placeholder) =>
    `${placeholder} 不是 agent-sec 提供的占位符，因此无法还原。请连同后缀完整复制占位符，或改用保存该值的变量或文件。`,
  misspelled: (placeholder) =>
    `调用中的 ${placeholder} 的括号、转义或大小写已被改动，它会被当作真实值使用。请原样复制占位符，或改用保存该值的变量或文件。`,
  writeBack: (placeholder, file) =>
    `${placeholder} 是无法还原的占位符，写入 ${file} 会毁掉其中的真实值。请重新读取该文件并使用其中显示的占位符，或只修改其他行。`,
};

export const RESTORE_MESSAGES = { en, zh };
