const formatCount = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const en = {
  skipReasons: {
    "ignored": "ignored by git",
    "binary": "binary",
    "too-large": "larger than 64 MiB",
    "link": "symbolic link",
    "submodule": "submodule",
    "special-file": "not a regular file",
    "unreadable": "could not be read",
    "invalid-encoding": "not UTF-8 or UTF-16, so only ASCII text was scanned",
    "incomplete": "only partly scanned",
  },
  publication: {
    commit: {
      finding: (summary: string, location: string) =>
        `${summary} in ${location} would be committed`,
      advice: "Move the value to a file that git ignores, or leave this file out of the commit",
    },
    push: {
      finding: (summary: string, location: string) => `${summary} in ${location} would be pushed`,
      advice:
        "Remove the value from the unpushed commits; a later commit that deletes it is not enough",
    },
  },
  progress: (completedCount: number, totalCount: number) =>
    `Scanning ${completedCount} of ${totalCount} files`,
  skipped: (reason: string, paths: string[], omittedCount: number) =>
    `Skipped (${reason}): ${paths.join(", ")}` +
    (omittedCount > 0 ? ` and ${omittedCount} more, which --format json lists` : ""),
  summary: (fileCount: number, denyCount: number, warnCount: number) =>
    `Scanned ${formatCount(fileCount, "file")}: ` +
    (denyCount + warnCount === 0 ? "no findings" : `${denyCount} deny, ${warnCount} warn`),
  excepted: (count: number) => `Not shown: ${formatCount(count, "finding")} with an exception`,
  inBaseline: (count: number) => `Not shown: ${formatCount(count, "finding")} in the baseline`,
  baselineWritten: (count: number, file: string) =>
    `Wrote ${
      formatCount(count, "finding")
    } to ${file}. Pass it to --baseline to report only new ones`,
};

const zh: typeof en = {
  skipReasons: {
    "ignored": "被 git 忽略",
    "binary": "二进制文件",
    "too-large": "大于 64 MiB",
    "link": "符号链接",
    "submodule": "子模块",
    "special-file": "不是普通文件",
    "unreadable": "无法读取",
    "invalid-encoding": "不是 UTF-8 或 UTF-16，仅扫描了 ASCII 文本",
    "incomplete": "仅扫描了一部分",
  },
  publication: {
    commit: {
      finding: (summary, location) => `${location} 中的${summary}将被提交`,
      advice: "请把该值移到被 git 忽略的文件中，或不要提交此文件",
    },
    push: {
      finding: (summary, location) => `${location} 中的${summary}将被推送`,
      advice: "请从尚未推送的提交中移除该值；仅在后续提交中删除是不够的",
    },
  },
  progress: (completedCount, totalCount) => `正在扫描：${completedCount} / ${totalCount} 个文件`,
  skipped: (reason, paths, omittedCount) =>
    `已跳过（${reason}）：${paths.join("、")}` +
    (omittedCount > 0 ? `，另有 ${omittedCount} 项，可用 --format json 列出` : ""),
  summary: (fileCount, denyCount, warnCount) =>
    `已扫描 ${fileCount} 个文件：` +
    (denyCount + warnCount === 0 ? "未发现问题" : `deny ${denyCount} 项，warn ${warnCount} 项`),
  excepted: (count) => `未显示：${count} 项已有例外`,
  inBaseline: (count) => `未显示：${count} 项已在基线中`,
  baselineWritten: (count, file) =>
    `已将 ${count} 项写入 ${file}。传给 --baseline 即可只报告新问题`,
};

export const REPOSITORY_MESSAGES = { en, zh };
