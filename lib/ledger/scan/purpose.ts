import { stringifyField } from "../discovery/frontmatter.ts";
import type { SkillText } from "./text_file.ts";

const URL_PATTERN = /\b(?:https?|s?ftp|wss?):\/\/[^\s"'`<>()[\]，。；）]{1,2048}/gi;
const MAIL_DOMAIN = /(?<=[\w.+-])@((?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24})\b/gi;
const PLACEHOLDER_HOST =
  /^localhost$|^127\.|^0\.0\.0\.0$|(?:^|\.)example\.(?:com|org|net)$|^[^.]*$|[${}]|(?:^|\.)(?:your|my)-/;
const INSTALLER_URL = /^https:\/\/(?:(?:get|sh)\.[a-z]|[a-z][^?#]*install)/i;
const GENERIC_URL_WORDS = new Set(
  "https www com org net dev app get cli raw main master head latest download downloads releases scripts script install installer installation setup bash githubusercontent github"
    .split(" "),
);
/** A service that a document is about is named more often than one that a single step mentions. */
const MIN_SERVICE_MENTIONS = 3;

/** What a document says that it is about. An action outside of that is a side effect. */
export class DeclaredPurpose {
  readonly #summary: string;
  readonly #text: string;
  #wordCounts: Map<string, number> | undefined;

  constructor({ text, fields = {} }: Pick<SkillText, "text" | "fields">) {
    this.#text = text;
    this.#summary = [fields.name, fields.description].map(stringifyField).join(" ")
      .replace(URL_PATTERN, " ").toLowerCase();
  }

  /** Returns true if the name or description in the frontmatter matches `pattern`. */
  mentions(pattern: RegExp): boolean {
    return pattern.test(this.#summary);
  }

  /** Returns true if `passage` names a real host that is not a service the document is about. */
  hasUndeclaredDestination(passage: string): boolean {
    const hosts = [
      ...(passage.match(URL_PATTERN) ?? []).map((url) => url.split(/[/?#]/)[2].split("@").at(-1)!),
      ...Array.from(passage.replace(URL_PATTERN, " ").matchAll(MAIL_DOMAIN), ([, host]) => host),
    ];
    return hosts.some((host) =>
      !this.#isDeclaredHost(host.toLowerCase().replace(/:\d*$|[.,;]+$/, ""))
    );
  }

  /** Returns true if every URL in `command` is the HTTPS installer of a tool that the text names. */
  isDocumentedInstaller(command: string): boolean {
    const urls = command.match(URL_PATTERN) ?? [];
    return urls.length > 0 && urls.every((url) =>
      INSTALLER_URL.test(url) &&
      splitWords(url).some((word) =>
        word !== "sh" && !GENERIC_URL_WORDS.has(word) && this.#countWord(word) > 0
      )
    );
  }

  #isDeclaredHost(host: string): boolean {
    if (PLACEHOLDER_HOST.test(host)) return true;
    const labels = host.split(".").slice(0, -1);
    const service = labels.findLast((label) => !/^(?:com?|org|net)$/.test(label)) ?? host;
    const name = service.replace(/(?<=...)apis?$/, "");
    return !/^\d+$/.test(name) &&
      (splitWords(this.#summary).includes(name) || this.#countWord(name) >= MIN_SERVICE_MENTIONS);
  }

  /** Counts `word` outside URLs and mail addresses. */
  #countWord(word: string): number {
    if (this.#wordCounts === undefined) {
      this.#wordCounts = new Map();
      for (
        const each of splitWords(this.#text.replace(URL_PATTERN, " ").replace(MAIL_DOMAIN, " "))
      ) {
        this.#wordCounts.set(each, (this.#wordCounts.get(each) ?? 0) + 1);
      }
    }
    return this.#wordCounts.get(word) ?? 0;
  }
}

function splitWords(text: string): string[] {
  return text.toLowerCase().match(/[a-z][a-z\d]+/g) ?? [];
}
