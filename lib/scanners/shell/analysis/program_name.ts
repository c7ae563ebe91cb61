const ALIASES: ReadonlyMap<string, string> = new Map([
  ["k", "kubectl"],
  ["oc", "kubectl"],
  ["tf", "terraform"],
  ["tofu", "terraform"],
  ["podman", "docker"],
  ["nerdctl", "docker"],
  ["podman-compose", "docker-compose"],
  ["flyctl", "fly"],
  ["nodejs", "node"],
  ["py", "python"],
  ["pypy", "python"],
  ["ncat", "nc"],
  ["netcat", "nc"],
  ["grm", "rm"],
  ["gfind", "find"],
  ["gsed", "sed"],
  ["gawk", "awk"],
  ["mawk", "awk"],
  ["fdfind", "fd"],
  ["gtar", "tar"],
  ["bsdtar", "tar"],
  ["hub", "git"],
  ["finch", "docker"],
  ["kubecolor", "kubectl"],
  ["ri", "remove-item"],
  ["erase", "del"],
  ["gci", "get-childitem"],
  ["get-content", "cat"],
  ["gc", "cat"],
  ["set-location", "cd"],
  ["set-content", "tee"],
  ["out-file", "tee"],
  ["invoke-expression", "iex"],
  ["invoke-webrequest", "iwr"],
  ["invoke-restmethod", "iwr"],
  ["irm", "iwr"],
]);

/**
 * Returns `word` in lower case, without its directory, version or `.exe`, with aliases resolved.
 */
export function normalizeProgramName(word: string): string {
  const name = word.slice(word.lastIndexOf("/") + 1).toLowerCase();
  const baseName = !/[\d._@]/.test(name) ? name : name
    .replace(/\.exe$|(?<=.)@[\w.^~-]{1,40}$/, "")
    .replace(/^(python|pypy|pip|php|ruby|perl|lua)[\d.]+$|^(mkfs|newfs|nc)[._]\w+$/, "$1$2");
  return ALIASES.get(baseName) ?? baseName;
}
