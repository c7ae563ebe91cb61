import type { Span } from "../../../core/scan.ts";
import { combineAlternatives, combineSequence } from "../patterns.ts";
import { getLinePrefix, matchesAt } from "../text_offsets.ts";

const NON_EMAIL_PREFIX = combineAlternatives(
  // The target of a remote command, unless a sentence merely starts with the command's name.
  combineSequence(
    /(?:^|[^\w.-])(?:ssh|scp|sftp|rsync|mosh|ssh-copy-id|autossh|ProxyJump|ansible) /,
    /(?!.*\b[a-z]{2,} [a-z]{2,} $)(?:[^;|&]* )?["']?$/,
  ),
  // A URL's user, a message's id, and the comment after a public key.
  /:\/\/(?:[^\s"']*:)?$|(?:Message-I[Dd]|In-Reply-To|References): |[\w+/=]{60} $/,
);
const LOGIN_SUFFIX = /:(?:[~/]|[\w.-]{1,64}\/|\d{2,5}\b| Permission)|'s password/y;
/** Git's user, and the names of SSH algorithms. */
const NON_EMAIL = /^git@|\.{3}.*@|@(?:openssh\.com|libssh\.org)$/;

const NON_PERSONAL_ADDRESS = combineAlternatives(
  // Samples.
  /^(?:username|name|you|email|some(?:one|body)|foo|bar|test\d*|example.*|x+|first\w*[._]last(?:name)?)@/,
  /^(?:your|my)[._-]?(?:e?mail|name|user)|[@.](?:your|my|some)-?\w*(?:domain|company|site|host|org)\./,
  /[@.](?:example|domain|foo|bar|baz|host|test|x+|somewhere|nowhere)\.[a-z.]+$/,
  // Robots and mailing lists.
  /no[_-]?reply|^(?:support|security|postmaster|mailer-daemon|actions?|bot)@|gserviceaccount|googlegroups/,
  /^bugs?-|-(?:bugs?|dev|devel|list|users|discuss|announce|maintainers|sig)@|@(?:lists?|vger)\./,
  // The accounts and machines of servers.
  /^(?:deploy(?:er)?|ubuntu|ec2-user|centos|root|www-data|jenkins|ansible|vagrant)@.*\..*\./,
  /@(?:bastion|jump|[a-z-]+\d+)\.[\w-]{4,}\./,
);

/** Matches the line before an address, in lower case. */
const ATTRIBUTION = combineAlternatives(
  /copyright|\(c\)|©|upstream-contact|maintainers?\b|bugs? (?:reports? )?to|^ -- |__email__/,
  /(?:@|__)author(?!iz)|author(?:_email|["']? ?=)|^\W*[#*/;.]\W*(?:author|contributor)s?\b/,
  /(?:written|contributed|maintained|modified|ported) (?:in \d{4} )?by [^<(@]+[<(]$/,
  /^\W*(?:(?:19|20)\d\d[-, ]+)+[a-z]/,
);
/** The start of a notice that lists people on later lines. */
const NOTICE = combineAlternatives(
  /[Cc]opyright|[Ll]icen[cs]e|[Mm]aintainer|[Cc]ontribut|Upstream-/,
  /[Aa]uthor(?:s(?! = )|\(s\))|AUTHOR|__author/,
);
const NOTICE_DISTANCE = 400;
/** Matches the line before an address in the output or configuration of git. */
const GIT_IDENTITY = combineAlternatives(
  /(?:^|[\s"'])(?:author|commit(?:ter)?|tagger|[a-z]+(?:-[a-z]+)*-by):? +(?:[^<>@]{0,80}<)?$/i,
  /user\.email[ =]+\\?["']?$|(?:author|committer)[_-]e?mail\b.{0,4}$/,
  // `git shortlog -e`, `git log --format` and `git blame -e`.
  /^ *\d{1,6}\t[^\t<>@]{1,80} <$|^[*|\\/ ^]*(?=[\d]*[a-f])[\da-f]{7,40}[ |\t][^<>@]{0,120}<$/,
);
/** The header of a patch from `git format-patch`. */
const PATCH_SENDER = /From [\da-f]{40} Mon Sep 17 00:00:00 2001\r?\n[^\n]{0,12}From: [^\n]*$/;
/** A field of package or issue metadata, and the fields of a person under it before the address. */
const AUTHOR_FIELD = combineSequence(
  /\b(?:authors?|committer|maintainers?|contributors?|publisher|_npmUser|assignees?|reporter|reviewers?|pusher)/i,
  /(?:_?e?mail)?\\?["']?\s?[:=](?:[^\n,:{}[\]]{0,80}|\s*\[[^\]]{0,300})?/,
  /(?:[\s[{-]*(?:\\?["']?(?:name|login|username|id|url|date|type)\\?["']?\s?:[^\n,{}]{0,80}[,\s]+){0,4}\\?["']?e?mail\\?["']?\s?:\s?\\?["']?)?$/,
);
/** `owner` is attribution in an issue or a package, and can be customer data elsewhere. */
const OWNER_FIELD = /\b(?:owner|created_?by|creator)\\?["']?\s?:\s?(?:\\?["']|\{[^{}]{0,120})?$/i;
const METADATA_FIELD =
  /\b(?:issue\w*|priority|labels|milestone|version|plugins|repository|status\\?["']?: ?\\?["']?(?:open|closed|in_progress))\b/;

/** Returns true if the span is a login or an id that only has the format of an e-mail address. */
export function isLoginOrId(text: string, { start, end }: Span): boolean {
  return NON_EMAIL.test(text.slice(start, end)) || matchesAt(LOGIN_SUFFIX, text, end) ||
    NON_EMAIL_PREFIX.test(getLinePrefix(text, start));
}

/** Returns true if the address belongs to no person, or is an author's published address. */
export function isNonPersonalAddress(text: string, { start, end }: Span): boolean {
  const line = getLinePrefix(text, start);
  if (
    NON_PERSONAL_ADDRESS.test(text.slice(start, end).toLowerCase()) ||
    ATTRIBUTION.test(line.toLowerCase())
  ) {
    return true;
  }
  const before = text.slice(Math.max(0, start - NOTICE_DISTANCE), start);
  const after = text.slice(end, end + NOTICE_DISTANCE);
  if (GIT_IDENTITY.test(line) || PATCH_SENDER.test(before) || AUTHOR_FIELD.test(before)) {
    return true;
  }
  if (OWNER_FIELD.test(before) && METADATA_FIELD.test(before + after)) return true;
  const isInComment = /^\s*(?:#|\/?\*|\/\/)/.test(line);
  const followsName = /(?:[<(]|mailto:)$/.test(line);
  if (isInComment && followsName) return true;
  const mayBeListed = isInComment || followsName || /^\s*$|\bemail"? ?[:=] ?"$/.test(line);
  return mayBeListed && !/^(?:From|To|Cc):/.test(line) &&
    NOTICE.test(before);
}
