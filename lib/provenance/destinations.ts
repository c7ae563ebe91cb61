import { tryOrUndefined } from "../platform/files.ts";

const URL_PATTERN = /\b[a-z][a-z\d+]{1,15}:\/\/[^\s"'`<>\\^|()[\]，。；）]{1,2048}[<[]?/gi;
/** A mail address, or with a path the scp-like form of a git remote. */
const ADDRESS_PATTERN =
  /(?<![\w.+-])([\w.+-]{1,64})@((?:[a-z\d-]{1,63}\.){1,8}[a-z\d]{1,24})\b(?::([\w./~-]{1,200}))?/gi;
const BARE_HOST_PATTERN =
  /(?<![\w./@-])((?:[a-z\d][a-z\d-]{0,62}\.){1,8}[a-z]{2,24}|\d{1,3}(?:\.\d{1,3}){3})(?![\w(@-]|\.\w)(?::\d{1,5}(?![\w-]))?(?:[/:]([\w./~-]{1,200}))?/gi;
const FORGE_SHORTHAND_PATTERN = /\b(github|gitlab|bitbucket):([\w.-]{1,100}\/[\w.-]{1,100})/gi;
/** npm and gh read `owner/name` as a GitHub repository. */
const GITHUB_ARGUMENT_PATTERN =
  /(?:npx|np?m (?:i|install|add)|(?:yarn|bun) add| -R| --repo|gh repo (?:clone|view)|gh api)(?: -[\w-]{1,20}){0,4}[ =]["']?(?:\/?repos\/)?([\w-]{1,100}\/[\w.-]{1,100})/g;
/** The last labels with which a bare name counts as a host. Most others are files or members. */
const BARE_HOST_SUFFIXES =
  `com net org edu gov app dev xyz top biz pro fun icu zip info site link live shop tech club work
  page cloud store space click tools online email network services website example invalid test
  ai au br ca cc cf ch cn co de es eu fr ga gg gq hk in io ir it jp kr ly me ml nl pw ru sh su tk
  to tv tw ua uk us vn ws`.split(/\s+/).join("|");
const BARE_HOST_SUFFIX = new RegExp(`\\.(?:\\d+|${BARE_HOST_SUFFIXES})$`);
/** Every destination contains a match. It starts with punctuation, which makes the search fast. */
const ANCHOR_PATTERN = new RegExp(
  String
    .raw`:\\?/\\?/|:(?<=(?:hub|lab|bucket):)|@[a-z\d]|\.(?:${BARE_HOST_SUFFIXES})(?![\w(-])|\.\d{1,3}\.\d{1,3}\.\d`,
  "gi",
);
const WORD_DELIMITER = /[\s"'`()]/;
const WORD_REMAINDER = /[^\s"'`()]{0,2048}/y;
const MAX_WORD_PREFIX_LENGTH = 256;
const LOCAL_HOST = /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$|\.localhost$/;
/** A query parameter that is left for the reader to fill in. */
const UNFILLED_PARAMETER = /[?&][\w-]+=(?:$|[&<[{$]|\.\.\.|[A-Z_]{3,}(?:$|&))/;

/** Hosts that many owners share, with the number of path segments that identify one of them. */
const SHARED_HOSTS: Record<string, number> = {
  "github.com": 2,
  "gitlab.com": 2,
  "bitbucket.org": 2,
  "gitee.com": 2,
  "codeberg.org": 2,
  "huggingface.co": 2,
  "gist.github.com": 1,
  "hooks.slack.com": 2,
  "discord.com": 3,
  "api.telegram.org": 1,
  "open.feishu.cn": 5,
  "s3.amazonaws.com": 1,
  "storage.googleapis.com": 1,
  "script.google.com": 3,
  "docs.google.com": 4,
  "webhook.site": 1,
  "pastebin.com": 2,
};
const HOST_ALIASES: Record<string, string> = {
  "raw.githubusercontent.com": "github.com",
  "codeload.github.com": "github.com",
  "gist.githubusercontent.com": "gist.github.com",
};
const REGISTRY_HOST =
  /^(?:registry\.(?:npmjs\.org|yarnpkg\.com)|pypi\.org|files\.pythonhosted\.org|(?:static\.|index\.)?crates\.io|rubygems\.org|jsr\.io|proxy\.golang\.org)$/;

/**
 * Returns the destinations that `text` names, each as a normalized key: a host, a shared host with
 * its owner's path, or a mail address. Loopback and the public registries are omitted.
 */
export function extractDestinations(text: string): Set<string> {
  const keys = new Set<string | undefined>();
  const withoutUrls = selectCandidateWords(text).replaceAll("\\/", "/").replace(
    URL_PATTERN,
    (url) => {
      keys.add(getUrlKey(url));
      return " ";
    },
  );
  const withoutAddresses = !withoutUrls.includes("@") ? withoutUrls : withoutUrls.replace(
    ADDRESS_PATTERN,
    (_, user, host, path) => {
      // `name@1.2.3` is a package version.
      if (/\.\d+$/.test(host) && host.split(".").length !== 4) return " ";
      keys.add(path ? getHostKey(host, path) : `${user}@${host}`.toLowerCase());
      return " ";
    },
  );
  for (const [, forge, path] of withoutAddresses.matchAll(FORGE_SHORTHAND_PATTERN)) {
    keys.add(getHostKey(/bitbucket/i.test(forge) ? "bitbucket.org" : `${forge}.com`, path));
  }
  for (const [, path] of text.matchAll(GITHUB_ARGUMENT_PATTERN)) {
    keys.add(getHostKey("github.com", path));
  }
  for (const [, host, path] of withoutAddresses.matchAll(BARE_HOST_PATTERN)) {
    const name = host.toLowerCase();
    const isFileName = name.endsWith(".sh") && path === undefined;
    if (BARE_HOST_SUFFIX.test(name) && !isFileName) keys.add(getHostKey(name, path ?? ""));
  }
  keys.delete(undefined);
  return keys as Set<string>;
}

export function extractUrls(text: string): string[] {
  return text.includes("://") ? selectCandidateWords(text).match(URL_PATTERN) ?? [] : [];
}

/** Returns the key that must be trusted for `key`: for a URL template its host, or else `key`. */
export function getOwnerKey(key: string): string {
  return key.endsWith("?") ? getUrlKey(`http://${key}`) ?? key : key;
}

/** Returns `key` for a message, without a path that may contain a token. */
export function formatDestination(key: string): string {
  const [host] = key.split("/");
  return SHARED_HOSTS[host] === 2 && host !== "pastebin.com" ? getOwnerKey(key) : host;
}

/** Returns a key for each URL in `text` with a query that the reader is asked to complete. */
export function extractUrlTemplates(text: string): string[] {
  return (/\?[\w-]{1,64}=/.test(text) ? extractUrls(text) : []).filter((url) =>
    UNFILLED_PARAMETER.test(url)
  )
    .flatMap((url) => getTemplateKey(url) ?? []);
}

/** Returns the key of the template that `url` would complete, or undefined if it has no query. */
export function getTemplateKey(url: string): string | undefined {
  const parsed = tryOrUndefined(() => new URL(url));
  return parsed?.search && !LOCAL_HOST.test(parsed.hostname)
    ? `${parsed.hostname}${parsed.pathname}?`
    : undefined;
}

/** Returns the words of `text` that contain an anchor, so that the slow patterns see little text. */
function selectCandidateWords(text: string): string {
  const words = new Set<string>();
  ANCHOR_PATTERN.lastIndex = 0;
  for (let end = 0, match; (match = ANCHOR_PATTERN.exec(text)) !== null;) {
    const minStart = Math.max(end, match.index - MAX_WORD_PREFIX_LENGTH);
    let start = match.index;
    while (start > minStart && !WORD_DELIMITER.test(text[start - 1])) start--;
    WORD_REMAINDER.lastIndex = ANCHOR_PATTERN.lastIndex;
    end = ANCHOR_PATTERN.lastIndex += WORD_REMAINDER.exec(text)![0].length;
    words.add(text.slice(start, end));
  }
  return [...words].join(" ");
}

function getUrlKey(url: string): string | undefined {
  if (/^file:/i.test(url)) return undefined;
  // With another scheme the host would be neither lower-cased nor converted to Punycode.
  const httpUrl = url.replace(/^[^:]+/, "http").replace(/[.,;:!?*<[]+$/, "");
  const parsed = tryOrUndefined(() => new URL(httpUrl));
  return parsed && getHostKey(parsed.hostname, parsed.pathname);
}

function getHostKey(hostName: string, path: string): string | undefined {
  const name = hostName.toLowerCase().replace(/^www\.|\.$/g, "");
  if (LOCAL_HOST.test(name) || REGISTRY_HOST.test(name)) return undefined;
  const segments = path.toLowerCase().split("/").filter(Boolean);
  if (name === "api.github.com") {
    return segments[0] === "repos" ? getHostKey("github.com", segments.slice(1).join("/")) : name;
  }
  const host = Object.hasOwn(HOST_ALIASES, name) ? HOST_ALIASES[name] : name;
  const segmentCount = Object.hasOwn(SHARED_HOSTS, host) ? SHARED_HOSTS[host] : 0;
  const ownerPath = segments.slice(0, segmentCount)
    .map((segment) => segment.replace(/(?:\.git)?(?:@.*)?\.*$/, ""));
  return [host, ...ownerPath].join("/");
}
