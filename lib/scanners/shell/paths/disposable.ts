import { formatSymbolicValues, hasOrigin } from "../analysis/symbolic_values.ts";

/** Names that only tools create, in any directory. */
const GENERATED_NAMES = new Set((
  "node_modules bower_components jspm_packages __pycache__ __pypackages__ .venv venv .tox " +
  ".nox .eggs .next .nuxt .output .svelte-kit .astro .angular .docusaurus .expo .turbo " +
  ".vite .nx .parcel-cache .nyc_output .coverage htmlcov .hypothesis .ipynb_checkpoints " +
  ".dart_tool .terraform .serverless .aws-sam cdk.out .stack-work dist-newstyle .build " +
  "_build _site zig-out deriveddata cmakefiles cmakecache.txt .ds_store thumbs.db __macosx " +
  ".pnpm-store _cacache _npx storybook-static .eslintcache .history .bloop .metals .cxx " +
  ".swc .wrangler .vercel .netlify .vs .benchmarks nohup.out a.out .trash trash " +
  "__snapshots__ .idea .vscode-test .webpack elm-stuff .clangd .direnv .pixi .quarto _book " +
  "staticfiles .gradle pip-wheel-metadata"
).split(" "));

/** Names that mean output or temporary data in a project, except inside a source directory. */
const CONVENTIONAL_OUTPUT_NAMES = new Set((
  "dist build bin obj out output outputs target vendor deps pods env site release debug gen generated " +
  "artifacts reports logs log pkg esm cjs bundle compiled wheelhouse wheels sandbox .bundle " +
  "html intermediate binaries packs extracted unpacked screenshots testresults " +
  "package-lock.json yarn.lock pnpm-lock.yaml bun.lockb bun.lock"
).split(" "));

const DISPOSABLE_WORD =
  /(?:^|[-_.$])(?:builds?|dist|te?mp|te?mpdir|scratch|[a-z]{0,8}caches?|cov|coverage|generated|venv|(?:out|output|cargo_target|work|staging)_?dir)(?:[-_.\d*$]|$)|^(?:test|e2e|playwright|allure|junit|lighthouse)[-_](?:results?|outputs?|reports?|artifacts|runs?)$|^bazel-|[-_$]out(?:put)?$/;
/** `build-tools` and `cache-service` contain source code, not builds or caches. */
const SOURCE_PROJECT_SUFFIX =
  /[-_](?:tools?|system|scripts?|utils?|service|server|config|manager|lib|plugins?|helpers?|logic|src|notes)$/;
const DISPOSABLE_SUFFIX =
  /(?:\.(?:py(?:[cod?]|\[\w+\])|dsym|[oa]|obj|so|class|log(?:\.[\w*.]{1,12})?|tmp|temp|bak|orig|rej|sw[op]|pid|lock|sock|map|out|egg(?:-info)?|tsbuildinfo|gc(?:da|no)|prof(?:raw)?|aux|retry|snap\.new|old|hi|beam|elc|mo|part|identifier|min\.(?:js|css)|pb\.go|(?:g|freezed)\.dart)|_pb2\.py|[~#])\*?$|^(?:npm-debug|yarn-error|core\.\d|\.zcompdump|\.pnp\.|\._)/;
const SOURCE_EXTENSION =
  /\.(?:[cm]?[jt]sx?|py|ipynb|go|rs|rb|php|java|kt|swift|cs|cc?|cpp|hp?p?|sh|sql|vue|svelte|s?css|html|md|tex|ya?ml|toml|json|tf)$/;
const OUTPUT_AMONG_SOURCES =
  /^_*(?:generated|gen|te?mp|dist|builds?|target|out|obj|bin|coverage|logs)_*$/;
const SOURCE_DIRECTORY = /^(?:src|source|lib|app|tests?|docs?|migrations|\.git)$/;

export function isSourceName(name: string): boolean {
  return SOURCE_EXTENSION.test(name) || SOURCE_DIRECTORY.test(name);
}

/**
 * Returns true if the path segment `name`, or its variable's name, denotes output or temporary
 * data.
 */
export function isDisposableName(name: string): boolean {
  return CONVENTIONAL_OUTPUT_NAMES.has(name.toLowerCase()) || isUnambiguouslyDisposable(name);
}

/** Returns true if only tools create a file or directory called `name`. */
export function isGeneratedName(name: string): boolean {
  const lowerName = name.toLowerCase();
  return GENERATED_NAMES.has(lowerName.replace(/\*$/, "")) || DISPOSABLE_SUFFIX.test(lowerName) ||
    /^\..*cache$/.test(lowerName) || hasOrigin(name, "empty");
}

function isUnambiguouslyDisposable(name: string): boolean {
  const words = formatSymbolicValues(name).toLowerCase();
  return isGeneratedName(name) ||
    (DISPOSABLE_WORD.test(words) && !SOURCE_PROJECT_SUFFIX.test(words));
}

/** Returns true if the project-relative path `segments` contains only reproducible files. */
export function isDisposableInProject(segments: readonly string[]): boolean {
  const gitIndex = segments.indexOf(".git");
  if (gitIndex >= 0 && !segments.slice(0, gitIndex).some(isUnambiguouslyDisposable)) {
    return /\.lock$|^(?:rebase-(?:merge|apply)|rr-cache)$/.test(segments.at(-1)!);
  }
  if (segments[0] === "cypress" && /^(?:videos|downloads)$/.test(segments[1])) return true;
  const sourceIndex = segments.findIndex((name) => /^(?:src|source|lib|app)$/.test(name));
  return segments.some((name, index) =>
    sourceIndex >= 0 && index > sourceIndex
      ? isGeneratedName(name) ||
        (OUTPUT_AMONG_SOURCES.test(name) && `${segments[index - 1]}/${name}` !== "src/build")
      : isDisposableName(name) && !isSourceDespiteName(segments, index)
  );
}

/** Returns true if `segments`, outside the project, are disposable. `bin` and the like are not. */
export function isDisposableOutsideProject(segments: readonly string[]): boolean {
  return segments.some(isUnambiguouslyDisposable) ||
    (segments.length > 1 && ["target", "logs"].includes(segments.at(-1)!));
}

/**
 * Go keeps sources below `pkg`, and a site keeps its pages in `html`, unless that is under `docs`.
 */
function isSourceDespiteName(segments: readonly string[], index: number): boolean {
  return segments[index] === "pkg"
    ? segments.length > 1
    : segments[index] === "html" && !/^docs?$/.test(segments[0]);
}
