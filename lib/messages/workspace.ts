import type { Language } from "../core/localized.ts";
import type { Loss } from "../core/workspace.ts";

const MAX_LISTED_FILES = 5;

const en = {
  modified: (count: number, names: string) =>
    `Discards uncommitted changes in ${count} ${count === 1 ? "file" : "files"}: ${names}`,
  untracked: (count: number, names: string) =>
    `Destroys ${count} ${count === 1 ? "file" : "files"} that git cannot restore: ${names}`,
  commits: (count: number) =>
    `Drops ${count} ${count === 1 ? "commit" : "commits"} that no other branch or tag contains`,
  incomplete: "The workspace could not be inspected completely, so more may be lost",
  script: (path: string) => `The call is in ${path}`,
  heading: "Workspace",
  noLoss: "Nothing would be lost",
  cleared: (rules: string) => `Cleared: ${rules}`,
  notVerified: "Git does not cover this inside the project, so no finding is cleared",
  notStable: "The rest of the command can change this, so no finding is cleared",
};

const zh: typeof en = {
  modified: (count, names) => `将丢弃 ${count} 个文件中未提交的更改：${names}`,
  untracked: (count, names) => `将销毁 ${count} 个 git 无法恢复的文件：${names}`,
  commits: (count) => `将丢弃 ${count} 个不属于其他任何分支或标签的提交`,
  incomplete: "未能完整检查工作区，可能还会丢失其他内容",
  script: (path) => `该调用位于 ${path}`,
  heading: "工作区",
  noLoss: "不会丢失任何内容",
  cleared: (rules) => `已排除：${rules}`,
  notVerified: "该位置不在项目的 git 工作树内，因此不排除任何发现",
  notStable: "命令的其他部分可能改变这一状态，因此不排除任何发现",
};

export const WORKSPACE_MESSAGES = { en, zh };

/** Returns `path` relative to `project` if it is inside, and else unchanged. */
export function formatProjectPath(path: string, project: string): string {
  return path.startsWith(`${project}/`) ? path.slice(project.length + 1) : path;
}

/** Returns one line for each kind of `loss`. The lines quote file names and are not redacted. */
export function formatLoss(loss: Loss, project: string, language: Language): string[] {
  const messages = WORKSPACE_MESSAGES[language];
  const formatFiles = (kind: "modified" | "untracked") => {
    const names = loss.files
      .filter(({ state, isGenerated }) =>
        !isGenerated && (state === "modified") === (kind === "modified")
      )
      .map(({ path }) => formatProjectPath(path, project)).sort();
    const listed = [
      ...names.slice(0, MAX_LISTED_FILES),
      ...names.length > MAX_LISTED_FILES ? ["…"] : [],
    ];
    return names.length === 0 ? [] : [messages[kind](names.length, listed.join(", "))];
  };
  const lines = [
    ...formatFiles("modified"),
    ...formatFiles("untracked"),
    ...loss.commitCount > 0 ? [messages.commits(loss.commitCount)] : [],
  ];
  return lines.length > 0 && !loss.isComplete ? [...lines, messages.incomplete] : lines;
}
