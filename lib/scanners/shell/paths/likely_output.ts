import { hasSymbolicValue, listVariableNames } from "../analysis/symbolic_values.ts";
import { isSourceName } from "./disposable.ts";
import { hasWildcard } from "./path_context.ts";

/** Hidden directories with user content. Any other hidden directory is assumed to be generated. */
const USER_DOT_DIRECTORY =
  /^\.(?:git|hg|svn|jj|bzr|dvc|env(?:rc|\..*)?$|ssh|aws|kube|gnupg|config|local|vscode|husky|changeset|storybook|devcontainer|(?:circle)?ci$|buildkite|docker|helm|k8s|ebextensions|platform|qwen|claude|cursor|codex|gemini|agent|harness|kiro|obsidian|worktree|yarn$|cargo|mvn|vitepress$|vuepress$|well-known|private|notes|scripts)/;
const USER_DATA_WORD =
  /(?:^|[-_.])(?:\w*data|datasets?|db|databases?|uploads?|backups?|secrets?|keys|certs|storage|volumes?|media|archives?|documents|photos|users?|customers?|prod(?:uction)?|checkpoints|models|experiments?|posts|drafts|layouts|includes|pages|sass|app)(?:[-_.]|$)/;

const OUTPUT_NAMES = [
  // Generators prefix their directories with underscores, but `__tests__` and `__mocks__` are
  // sources.
  /^(?!__(?:tests?|mocks|fixtures|stories|specs?)__)_{1,2}[a-z]/,
  /^(?:classes|cover|umd|dts|apidocs?|javadoc|typedoc|doxygen|jacoco|unplugged|publish|nupkgs?|traces)$/,
  /[-_.](?:reports?|results|outputs?|logs|gen|diffs?|traces|artifacts|analysis|stats|pkg|package)$|^(?:out|gen)[-_]/,
  // Named after a build step.
  /(?:^|[-_])(?:compiled|transpiled|minified|bundled|packaged|rendered|built|codegen|autogen|crash|heapdumps?)(?:[-_]|$)|(?:^|[-_])staging$/,
  // Virtual environments.
  /^\w{0,12}env[\d.]*$|[-_]env$|^env[-_]/,
  // Experiments and working copies.
  /^(?:repro\w*|playground|stage)$|[-_](?:copy|repro)$|^(?:repro|smoke)[-_]|^(?:test|demo|sample|dummy|hello)[-_](?:project|repo|dir|world|install)\d*$/,
  // An unpacked release.
  /[a-z]-v?\d+\.\d/,
];
const OUTPUT_PATH =
  /(?:^|\/)(?:docs?\/(?:api|reference)|(?:public|priv\/static)\/(?:assets|packs|hot)|(?:e2e|tests?)\/videos|doxygen\/html)$/;
/** Names that are output in some projects and sources in others. */
const AMBIGUOUS_NAME =
  /^(?:libs?|es|module|types|typings|public|www|static|api|exports|results|package|book)$/;

/** Returns true if `name` usually denotes data that cannot be reproduced. */
function isUserDataName(name: string): boolean {
  return USER_DATA_WORD.test(name.toLowerCase());
}

/** Returns true if the path segment `name` usually denotes sources or irreproducible data. */
export function isSourceOrDataName(name: string): boolean {
  return isUserDataName(name) || (isSourceName(name) && name !== ".git");
}

/**
 * Returns true if the project-relative directory `segments` is probably generated. `isRebuilt` is
 * true if it is deleted as part of a clean build, which makes ambiguous names count as output.
 */
export function isLikelyOutput(segments: readonly string[], isRebuilt: boolean): boolean {
  const name = segments.at(-1)?.toLowerCase() ?? "";
  if (hasSymbolicValue(name)) {
    return listVariableNames(name).some((variable) =>
      /^(?:test_?(?:dir|root|home)|stag(?:e|ing))$/.test(variable)
    );
  }
  if (hasWildcard(name) || segments.includes("src") || segments.includes(".git")) return false;
  if (name.startsWith(".")) return !USER_DOT_DIRECTORY.test(name) && !isUserDataName(name);
  // `infra/env` and `k8s/staging` describe a deployment.
  if (segments.length > 1 && /^(?:env|stag(?:e|ing))$/.test(name)) return false;
  const matchesOutputName = (isRebuilt && AMBIGUOUS_NAME.test(name)) ||
    OUTPUT_PATH.test(segments.join("/")) ||
    OUTPUT_NAMES.some((pattern) => pattern.test(name));
  return matchesOutputName && !segments.some(isUserDataName);
}
