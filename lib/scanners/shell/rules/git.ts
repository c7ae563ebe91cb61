import type { Call } from "../analysis/call.ts";
import { isDisposableName } from "../paths/disposable.ts";
import type { ShellRule } from "../types.ts";
import { createCallMatcher, hasArgument, setsVariable } from "./pattern.ts";

const VALUE_OPTIONS = "-C -c --git-dir --work-tree -b -B --orphan -s --source -e --exclude -o";
const MAIN_BRANCH = /(?:^|[:/+])(?:main|master|trunk|develop|production|prod)$/;
const FILE_LIKE = /^\.\.?(?:\/|$)|^\.\w|^:\/|\*|\/$|\.[a-z]{1,5}$|^(?:Makefile|Dockerfile)$/;

const BRANCH_LIKE =
  /\d\.x$|^(?:feat(?:ure)?|(?:bug|hot)?fix|release|chore|dependabot|renovate|origin)\//;

/** Returns the operands of `call` after the subcommand. */
function getSubcommandOperands(call: Call): string[] {
  return call.getOperands(VALUE_OPTIONS).slice(1);
}

function checksOutPaths(call: Call): boolean {
  const separator = call.args.indexOf("--");
  if (separator >= 0) return separator < call.args.length - 1;
  const operands = getSubcommandOperands(call);
  return operands.length > 1 ||
    operands.some((operand) => FILE_LIKE.test(operand) && !BRANCH_LIKE.test(operand));
}

/** Returns true unless each path has a disposable name among its first `segmentCount` segments. */
function hasNonDisposablePath(call: Call, segmentCount?: number): boolean {
  const paths = getSubcommandOperands(call);
  return paths.length === 0 ||
    !paths.every((path) => path.split("/", segmentCount).some(isDisposableName));
}

function affectsMoreThanBuildOutput(call: Call): boolean {
  return hasNonDisposablePath(call);
}

/** Returns true for `git show REVISION:FILE > FILE`. */
function overwritesShownFile(call: Call): boolean {
  const shownPaths = new Set(
    call.files.filter(({ action }) => action === "read").map(({ path }) => path),
  );
  return call.usesFile(["write"], ({ path }) => shownPaths.has(path));
}

export const rules: ShellRule[] = [
  {
    id: "git.reset-hard",
    warnsOfLoss: true,
    severity: "deny",
    summary: { en: "Discards all uncommitted changes", zh: "丢弃所有未提交的更改" },
    advice: {
      en: "Save them with git stash first, or use git reset --keep",
      zh: "先用 git stash 保存，或改用 git reset --keep",
    },
    ...createCallMatcher(
      "git reset --hard|--merge",
      "git read-tree --reset -u",
      "git checkout-index -f|--force",
      "hg update|up -C|--clean",
    ),
    examples: {
      flagged: ["git reset --hard", "git -C app reset HEAD~3 --hard", "git reset --har"],
      clean: ["git stash", "git reset --keep HEAD~1", "git reset --soft HEAD~1", "git reset a.ts"],
    },
  },
  {
    id: "git.discard-changes",
    warnsOfLoss: true,
    severity: "deny",
    summary: {
      en: "Overwrites uncommitted changes in the working tree",
      zh: "覆盖工作区中未提交的更改",
    },
    advice: {
      en: "Use git stash push -- PATH, which can be undone",
      zh: "改用可以撤销的 git stash push -- PATH",
    },
    ...createCallMatcher(
      ["git checkout !-b|-B|--orphan|-p|--patch|--ours|--theirs|-t|--track", checksOutPaths],
      ["git checkout|restore --ours|--theirs", hasArgument(/^\.$/)],
      "git checkout|switch -f|--force|--discard-changes|--pathspec-from-file",
      "git restore !-S|--staged|-p|--patch|--ours|--theirs|-h",
      "git restore -W|--worktree !-p|--patch",
      ["git rm -f|--force !--cached|-n", affectsMoreThanBuildOutput],
      ["git rm -r !--cached|-n", hasArgument(/^[.*]$/)],
      "git worktree remove -f|--force",
      "git submodule deinit|update -f|--force",
      [
        "git apply -R|--reverse !--check|--cached",
        (call) => call.pipelineStart?.args[0] === "diff",
      ],
      ["git show", overwritesShownFile],
      "svn revert",
      "hg revert -a|--all|-C|--no-backup",
    ),
    examples: {
      flagged: [
        "git checkout -- src/app.ts",
        "git checkout .",
        "git show HEAD:src/app.ts > src/app.ts",
        "git checkout HEAD~2 src",
        "git restore --staged --worktree .",
        "git switch -f main",
        "git worktree remove --force ../fix",
      ],
      clean: [
        "git stash push -- src/app.ts",
        "git checkout release/1.2",
        "git checkout -b fix origin/main",
        "git restore --staged .",
        "git checkout --theirs yarn.lock",
        "git rm -rf --cached .",
        'D=$(mktemp -d) && git worktree add --detach "$D" HEAD && git worktree remove --force "$D"',
        "git clone https://example.com/a.git /tmp/a && git -C /tmp/a rm -rf .",
        "git switch --orphan pages && git rm -r .",
      ],
    },
  },
  {
    id: "git.clean",
    warnsOfLoss: true,
    severity: "deny",
    summary: {
      en: "Deletes untracked files, which git cannot bring back",
      zh: "删除未跟踪的文件，git 无法恢复它们",
    },
    advice: {
      en: "List them with git clean -n, or put them aside with git stash -u",
      zh: "先用 git clean -n 列出，或用 git stash -u 暂存",
    },
    ...createCallMatcher(
      ["git clean -f|--force|--forc|-d|-x !-n|-i|--interactive", affectsMoreThanBuildOutput],
      // With -X, a path inside an ignored directory selects all of that directory.
      ["git clean -X -f|--force !-n|-i|--interactive", (call) => hasNonDisposablePath(call, 1)],
      ["git clean !-n|-i|--interactive", hasArgument(/^clean\.requireforce=false$/i)],
      "hg purge !-p|--print",
    ),
    examples: {
      flagged: ["git clean -fd", "git clean --force -x src"],
      clean: ["git clean -n", "git clean -fdn", "git stash -u", "git clean -fdx dist/"],
    },
  },
  {
    id: "git.force-push",
    severity: "deny",
    summary: { en: "Overwrites history on the remote", zh: "覆盖远程仓库的历史" },
    advice: {
      en: "Use git push --force-with-lease, on a branch of your own",
      zh: "在自己的分支上使用 git push --force-with-lease",
    },
    ...createCallMatcher("git push -f|--force|--mirror !-n", ["git push !-n", hasArgument(/^\+./)]),
    examples: {
      flagged: ["git push -f", "env CI=1 git -C app push --force", "git push origin +main"],
      clean: ["git push --force-with-lease", "git push -u origin fix-f", "git push -f --dry-run"],
    },
  },
  {
    id: "git.delete-remote-ref",
    severity: "warn",
    summary: { en: "Deletes a branch or tag on the remote", zh: "删除远程分支或标签" },
    advice: {
      en: "Check with git branch -r --merged that nothing is lost",
      zh: "先用 git branch -r --merged 确认不会丢失内容",
    },
    ...createCallMatcher("git push -d|--delete|--prune !-n", ["git push !-n", hasArgument(/^:./)], [
      "svn rm|delete|del|remove",
      hasArgument(/:\/\//),
    ]),
    examples: {
      flagged: ["git push origin --delete release", "git push origin :main"],
      clean: ["git branch -r --merged", "git push origin HEAD:fix", "git fetch --prune"],
    },
  },
  {
    id: "git.delete-ref",
    warnsOfLoss: true,
    severity: "warn",
    summary: {
      en: "Deletes or moves a branch or tag, whether or not its commits are kept elsewhere",
      zh: "删除或移动分支、标签，而不检查其提交是否另有保留",
    },
    advice: {
      en: "Use git branch -d, which refuses to lose unmerged work",
      zh: "改用 git branch -d，它不会丢弃未合并的工作",
    },
    ...createCallMatcher(
      "git branch -D",
      "git branch -d|--delete -f|--force",
      "git branch -f|--force",
      [
        "git branch -M",
        (call) =>
          getSubcommandOperands(call).length > 1 && !getSubcommandOperands(call).includes("master"),
      ],
      "git update-ref -d|--delete|--stdin",
      "git symbolic-ref|replace -d|--delete",
      ["git update-ref", (call) => MAIN_BRANCH.test(getSubcommandOperands(call)[0] ?? "")],
      [
        "git checkout|switch",
        (call) =>
          getSubcommandOperands(call).length > 0 &&
          call.getOptionValues("-B", "-C").some((name) => MAIN_BRANCH.test(name)),
      ],
      "git tag -d|--delete|-f|--force",
      "hg strip|rollback",
      "jj abandon",
    ),
    examples: {
      flagged: ["git branch -D spike", "git branch --delete --force spike", "git tag -d v1"],
      clean: ["git branch -d spike", "git branch -M main", "git tag v1"],
    },
  },
  {
    id: "git.drop-stash",
    severity: "deny",
    summary: { en: "Deletes stashed changes", zh: "删除已暂存（stash）的更改" },
    advice: {
      en: "Look first with git stash show -p; git stash pop drops a stash only once it is applied",
      zh: "先用 git stash show -p 查看；git stash pop 只在成功应用后才删除",
    },
    ...createCallMatcher("git stash drop|clear"),
    examples: {
      flagged: ["git stash clear", "git stash drop stash@{1}"],
      clean: ["git stash show -p", "git stash pop", "git stash -m drop-later"],
    },
  },
  {
    id: "git.rewrite-history",
    severity: "deny",
    summary: {
      en: "Rewrites all history, or destroys the means of recovering lost commits",
      zh: "重写全部历史，或销毁找回丢失提交的途径",
    },
    advice: {
      en: "Keep a copy first: git bundle create backup.bundle --all",
      zh: "先备份：git bundle create backup.bundle --all",
    },
    ...createCallMatcher(
      "git filter-branch",
      // Without --force, it runs only in a fresh clone.
      "git filter-repo -f|--force|--invert-paths",
      "bfg",
      "git reflog expire|delete|drop !-n",
      [
        "git gc|repack",
        hasArgument(/(?:^--prune|expire\w*|-unreachable)=(?:now|all|\d+\.(?:sec|min))/i),
      ],
      "git lfs prune -f|--force",
      "git prune !-n",
    ),
    examples: {
      flagged: [
        "git filter-repo --force --path a",
        "git reflog expire --all",
        "git gc --prune=now",
      ],
      clean: ["git bundle create backup.bundle --all", "git gc", "git remote prune origin"],
    },
  },
  {
    id: "git.insecure-transport",
    severity: "warn",
    summary: {
      en: "Uses git without TLS, or without checking the server's certificate",
      zh: "使用 git 时不加密传输，或不校验服务器证书",
    },
    advice: {
      en: "Use an https:// or SSH address, and http.sslCAInfo for a private authority",
      zh: "使用 https:// 或 SSH 地址；私有证书机构请配置 http.sslCAInfo",
    },
    ...createCallMatcher(
      ["git clone|fetch|pull|push", hasArgument(/^http:\/\/(?!localhost|127\.)/)],
      ["git", hasArgument(/^http\.\S*sslverify=(?:false|0|no|off)$/i)],
      ["git config", (call) => /sslverify (?:false|0|no|off)$/i.test(call.args.join(" "))],
      ["git|export", setsVariable(/^GIT_SSL_NO_VERIFY=(?!0|false|$)/)],
    ),
    examples: {
      flagged: [
        "git clone http://git.example.com/app",
        "git config --global http.sslVerify false",
        "GIT_SSL_NO_VERIFY=1 git pull",
      ],
      clean: ["git clone https://git.example.com/app", "git config http.sslCAInfo ca.pem"],
    },
  },
];
