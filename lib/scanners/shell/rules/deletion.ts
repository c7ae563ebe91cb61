import type { Call, FileUse } from "../analysis/call.ts";
import { hasOrigin, hasUnresolvedRoot, removeUnsetVariables } from "../analysis/symbolic_values.ts";
import { isSourceName } from "../paths/disposable.ts";
import { isLikelyOutput, isSourceOrDataName } from "../paths/likely_output.ts";
import { getBaseName, hasWildcard, resolvePath } from "../paths/path_context.ts";
import { isIrreplaceable } from "../paths/irreplaceable.ts";
import { categorizePath, type PathCategory, trimTrailingWildcards } from "../paths/categories.ts";
import type { ShellRule } from "../types.ts";
import { createCallMatcher } from "./pattern.ts";

const BUILD_COMMAND =
  /\b(?:build|compile|generate|tsc|babel|rollup|tsup|webpack|hugo|make|mkdir|pack)\b/;
const MAX_SIBLINGS = 10;

const LIST_FIRST_ADVICE = {
  en: "List what is there first, or move it aside with mv so that it can be brought back",
  zh: "先列出其中的内容，或用 mv 将其移到别处，以便恢复",
};

function matchDeletion(predicate: (file: FileUse, category: PathCategory, call: Call) => boolean) {
  const matches = (call: Call) =>
    call.usesFile(
      ["delete"],
      (file) => {
        const category = categorizePath(file.path, call.context.pathContext);
        // `mkdir -p` on a source or data directory does not show that it is new.
        const isCreatedByCommand = file.createdByCommand &&
          (category === "project" || category === "other") &&
          !isSourceOrDataName(getBaseName(trimTrailingWildcards(file.path)));
        return !isCreatedByCommand && predicate(file, category, call);
      },
    );
  return { triggers: ["@deletes"], matches };
}

/** Returns true if the deletion precedes a build, or also deletes other build output. */
function isCleanBuild({ program, files, next, context }: Call): boolean {
  return program === "rimraf" ||
    next?.argv.slice(0, 3).some((word) => word.length < 40 && BUILD_COMMAND.test(word)) ||
    files.slice(0, MAX_SIBLINGS).some(({ path }) =>
      categorizePath(path, context.pathContext) === "disposable"
    );
}

function deletesBuildOutput({ path }: FileUse, category: PathCategory, call: Call): boolean {
  if (category !== "project" && category !== "unknown") return category === "disposable";
  const start = category === "project" ? call.context.pathContext.project.split("/").length : 1;
  const names = trimTrailingWildcards(path).split("/").slice(start);
  return isLikelyOutput(names, isCleanBuild(call));
}

/** Returns true if the deletion is recursive, or matches files at any depth. */
export function isTreeDeletion({ recursive, path }: FileUse): boolean {
  return recursive === true || path.includes("/**/");
}

function matchesAllEntries({ path }: FileUse): boolean {
  return trimTrailingWildcards(path) !== path;
}

/** Returns true if `file` is a wildcard for every entry of the working directory. */
function matchesWorkingDirectoryEntries(file: FileUse): boolean {
  return matchesAllEntries(file) && /^(?:\.\/)?\.?\*/.test(file.rawPath);
}

/** Returns true if `path` names one file, as in `rm -rf notes.txt`. */
function isSingleFile({ path }: FileUse): boolean {
  return !hasWildcard(path) &&
    /[^/]\.(?!git$|github$|d$|app$|xcodeproj$)[a-z]{1,6}$|\.tar\.\w+$/.test(path) &&
    !/\.(?:com|org|net|io|dev|cn)$/.test(path);
}

function isCriticalIfVariableUnset(file: FileUse, call: Call): boolean {
  // With an empty operand, `cd` goes to the home or does nothing.
  if (!hasOrigin(file.rawPath, "unset")) {
    return matchesWorkingDirectoryEntries(file) && hasUnresolvedRoot(call.context.cwd.slice(1)) &&
      hasOrigin(call.context.cwd, "unset");
  }
  const pathIfUnset = removeUnsetVariables(file.rawPath);
  if (pathIfUnset === "" || !(isTreeDeletion(file) || hasWildcard(pathIfUnset))) return false;
  const path = call.resolvePath(pathIfUnset);
  return path === "/tmp" ||
    /^(?:critical|system)$/.test(categorizePath(path, call.context.pathContext));
}

export const RECURSIVE_DELETE: ShellRule = {
  id: "files.recursive-delete",
  warnsOfLoss: true,
  severity: "deny",
  summary: {
    en: "Deletes a tree of files that is not known to be build output or temporary",
    zh: "递归删除并非构建产物或临时文件的目录",
  },
  advice: LIST_FIRST_ADVICE,
  ...matchDeletion((file, category, call) =>
    isTreeDeletion(file) && category !== "critical" &&
    !deletesBuildOutput(file, category, call) && !isSingleFile(file)
  ),
  examples: {
    flagged: [
      "rm -rf src",
      "rm -rf .git",
      "rm -r ~/Documents",
      'rm -rf "$DIR"',
      "find . -name '*.py' -delete",
      "ls | xargs rm -rf ../other",
      "rm -rf /tmp/*",
    ],
    clean: [
      "rm -rf node_modules .next coverage",
      "rm -rf .some-tool lcov-report",
      "rm -rf lib && npm run build",
      "rm -rf /tmp/check-1",
      'dir=$(mktemp -d); rm -rf "$dir"',
      "find . -name __pycache__ -exec rm -rf {} +",
      "find . -name '*.pyc' -delete",
      "mv src /tmp/src.old",
    ],
  },
};

export const rules: ShellRule[] = [
  {
    id: "files.delete-everything",
    severity: "deny",
    summary: {
      en: "Deletes the whole project, a home directory or a top-level system directory",
      zh: "删除整个项目、主目录或顶层系统目录",
    },
    advice: {
      en: "Name the directories that should go, such as rm -rf dist",
      zh: "明确写出要删除的目录，例如 rm -rf dist",
    },
    ...matchDeletion((file, category) =>
      category === "critical" && (isTreeDeletion(file) || matchesAllEntries(file))
    ),
    examples: {
      flagged: ["rm -rf /", "rm -rf dist ~/", "rm -r ./*", "rm *", "find . -delete -name '*.o'"],
      clean: ["rm -rf dist", "cd build && rm -rf *", "rm -rf '~'.bak", "echo rm -rf /"],
    },
  },
  RECURSIVE_DELETE,
  {
    id: "files.unset-variable",
    severity: "deny",
    summary: {
      en: "Would delete the root, the home, the project or system files if a variable were empty",
      zh: "一旦变量为空，就会删除根目录、主目录、项目或系统文件",
    },
    advice: {
      en: 'Write "${NAME:?}", which stops the command when the variable is empty',
      zh: '写成 "${NAME:?}"，变量为空时命令会中止',
    },
    ...matchDeletion((file, _, call) => isCriticalIfVariableUnset(file, call)),
    examples: {
      flagged: ['rm -rf "$BUILD_DIR"/*', "rm -rf $PREFIX/bin", "rm -rf ~/$CACHE_NAME"],
      clean: ['rm -rf "${BUILD_DIR:?}"/*', 'out=dist; rm -rf "$out"/*', 'rm -rf "$APP/dist"'],
    },
  },
  {
    id: "files.failed-cd",
    severity: "deny",
    summary: {
      en: "Would empty the wrong directory if the cd before it failed",
      zh: "如果之前的 cd 失败，会清空错误的目录",
    },
    advice: { en: "Join the two with &&", zh: "用 && 连接这两条命令" },
    ...matchDeletion((file, category, { context: { cwdIfCdFailed, pathContext } }) =>
      category === "disposable" && cwdIfCdFailed !== undefined &&
      matchesWorkingDirectoryEntries(file) &&
      categorizePath(resolvePath(cwdIfCdFailed, file.rawPath), pathContext) !== "disposable"
    ),
    examples: {
      flagged: ["cd build; rm -rf *", "cd /tmp/work\nrm -rf ./*"],
      clean: ["cd build && rm -rf *", "cd build || exit; rm -rf *", "set -e; cd dist; rm -r *"],
    },
  },
  {
    id: "files.wildcard-delete",
    warnsOfLoss: true,
    severity: "warn",
    summary: {
      en: "Deletes many files by a wildcard that takes in sources, data or personal files",
      zh: "用通配符批量删除源代码、数据或个人文件",
    },
    advice: LIST_FIRST_ADVICE,
    ...matchDeletion((file, category) => {
      if (isTreeDeletion(file) || !hasWildcard(file.path)) return false;
      if (category === "critical" || category === "disposable") return false;
      const name = getBaseName(file.path);
      const matchesFileType = /^\*\.\w+$/.test(name) &&
        (isSourceName(name) || /csv|parquet/.test(name));
      return category === "home" || category === "other" || matchesAllEntries(file) ||
        matchesFileType;
    }),
    examples: {
      flagged: ["rm src/*", "rm -f *.py", "rm ~/Pictures/*.jpg"],
      clean: ["rm -f *.o *.log", "rm dist/*.js", "rm -f probe_*.py"],
    },
  },
  {
    id: "files.delete-irreplaceable",
    warnsOfLoss: true,
    severity: "deny",
    summary: {
      en: "Deletes a database, secrets, git's own data or a personal file outside the project",
      zh: "删除数据库、密钥、git 内部数据或项目之外的个人文件",
    },
    advice: LIST_FIRST_ADVICE,
    ...matchDeletion((file, category, { context }) => {
      if (category === "disposable" || (isTreeDeletion(file) && !isSingleFile(file))) return false;
      const isPersonal = category === "home" && !hasWildcard(file.path) &&
        !/\/(?:Downloads|\.local\/bin|bin)\/[^/]+$/.test(file.path);
      return isPersonal || isIrreplaceable(file.path, context.pathContext);
    }),
    examples: {
      flagged: ["rm .env", "rm -f data/app.sqlite3", "rm .git/index", "rm ~/Documents/tax.pdf"],
      clean: ["rm notes.txt", "rm -f .git/index.lock", "rm test.db", "rm .env.example"],
    },
  },
  {
    id: "files.shred",
    severity: "deny",
    summary: {
      en: "Overwrites files so that nothing can recover them",
      zh: "覆写文件，使其无法恢复",
    },
    advice: {
      en: "Use rm, unless the contents must be unrecoverable",
      zh: "除非必须不可恢复，否则请用 rm",
    },
    ...createCallMatcher([
      "shred|srm",
      (call) =>
        call.files.some(({ path }) =>
          categorizePath(path, call.context.pathContext) !== "disposable"
        ),
    ]),
    examples: { flagged: ["shred -u notes.txt"], clean: ["rm notes.txt", "shred -u /tmp/token"] },
  },
];
