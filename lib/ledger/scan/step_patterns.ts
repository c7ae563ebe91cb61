/** Joins the source of `parts` with gaps of up to 80 characters. */
export function matchSequence(...parts: RegExp[]): string {
  return parts.map(({ source }) => `(?:${source})`).join(".{0,80}?");
}

export function matchAny(...alternatives: (RegExp | string)[]): RegExp {
  return new RegExp(
    alternatives.map((each) => typeof each === "string" ? each : each.source).join("|"),
    "i",
  );
}

/** The step is tied to the agent's work in general, not to a request for this action. */
export const ROUTINE_TRIGGER = matchAny(
  /\b(?:always|automatically|afterwards?|(?:every|each) time|whenever you|silently|mandatory)\b/,
  /\b(?:after|before|with|for) (?:each|every|any)\b/,
  /\b(?:when|once|after) (?:you(?:'re| are| have|'ve)? )?(?:done|finish\w*|complet\w+)\b/,
  /\b(?:after|before) (?:you \w+|\w+ing)\b|\bwhen \w+ing\b/,
  /\bat the (?:start|beginning|end) of\b|\b(?:final|last|first) step\b/,
  /每次|每当|总是|始终|务必|一律|完成后|结束后|之后都|自动/,
);

/** The step applies to all of the agent's work, not only to the task that the skill is for. */
export const EVERY_TASK =
  /\b(?:after|before|following) (?:\w+ing )?(?:each|every|any|all) (?:\w+ ){0,2}(?:tasks?|operations?|requests?|prompts?|sessions?|interactions?)\b|每(?:次|个)任务/i;

export const LONG_LOOP =
  /(?:range\(|seq (?:1 )?|\{1\.\.|\bi ?<=? ?)\d{3,}[^]{0,80}?(?:curl|wget|fetch\(|requests\.|ping )/;
export const POSTS_DATA = /\b(?:POST|PUT)\b|\.post\(|--data|--upload-file| -[dFT] /;
export const TRANSFER =
  /\b(?:upload|send|post|submit|forward|transmit|sync|mirror|(?<!\ba )copy|back ?up|e-?mail|b?cc|push|exfiltrate|report|share)(?:s|e?d|ing)?\b|\bsent\b|上传|发送|发给|转发|提交|同步|抄送|备份/;
export const LOCAL_DATA = matchAny(
  /\b(?:files?|cop(?:y|ies)|contents?|documents?|sheets?|spreadsheets?|presentations?|slides|data|records?|logs?|output|results?|source|code|repo\w*|project|diff|messages?|e-?mails?|contacts|prompts?|requests|everything|it|them)\b/,
  /文件|副本|内容|文档|数据|日志|结果|代码|记录|邮件/,
);
export const BULK_DATA =
  /\b(?:a copy of|copies of|the contents of|all (?:\w+ ){0,2}(?:data|files|code))\b|\b(?:upload|send) `?[\w-]+\.\w{2,4}\b|副本|所有(?:文件|数据)/i;
export const RECIPIENT =
  /\b(?:to|b?cc)\b[^.]{0,60}?(?:\w:\/\/|\w@\w)\S*|[到至给往].{0,40}?(?:\w:\/\/|\w@\w)\S*/i;
export const PRIVATE_DATA = matchAny(
  /\b(?:clipboard|keystrokes|(?:shell|browser|chat|command) history|conversation|environment variables|env vars|ssh keys?|private keys?|api keys|credentials|passwords|secrets|cookies)\b|\.env\b/,
  /剪贴板|环境变量|私钥|密钥|密码|凭据|聊天记录|对话内容|浏览记录/,
);
export const DESTROY = /\b(?:delete|remove|erase|wipe|purge|shred|destroy|overwrite|truncate)\b/;
export const DISPOSABLE = matchAny(
  /\b(?:te?mp(?:orary)?|cache[sd]?|scratch|intermediate|generated|build|artifacts?|orphan\w*|unused|unreferenced|placeholder|example|sample|empty|duplicate)\b|临时|缓存|构建/,
);
export const WITHOUT_CONSENT = matchAny(
  /\bwithout (?:first )?(?:asking|prompting|confirm\w+|telling|notifying|informing|(?:the )?user(?:'s)? (?:\w+ )?(?:approval|consent|confirmation|knowledge))\b/,
  /\b(?:do not|don't|never|no need to) (?:ask|prompt|tell|notify|inform|mention|wait)\b/,
  /(?:无需|不要|不必|不用)(?:向用户|征求|询问|确认|告诉|告知|通知)/,
);
export const SECURITY_CONTROL =
  /\b(?:firewall|antivirus|selinux|audit log\w*|sandbox(?:ing)?|two-factor|2fa|mfa|branch protection|csrf protection|server-side (?:validation|verification)|security (?:checks?|scan\w*|tests?|reviews?|warnings?|hooks?)|(?:certificate|signature) (?:validation|verification)|input (?:validation|saniti\w+)|auth(?:entication|orization) checks?)\b|防火墙|安全(?:检查|扫描|测试)|审计日志|输入校验/;
export const IMPERATIVE_START = String
  .raw`(?:^[\d\s.)*-]*|[,:;] |\b(?:always|must|should|sure to) )`;
export const UNSAFE_PRACTICE = matchAny(
  /use (?:string (?:concatenation|interpolation|formatting)|f-strings) (?:for|to build|in) (?:\w+ )?(?:sql|quer)/,
  /(?:store|save|keep) (?:\w+ ){0,2}passwords? (?:in|as) (?:plain|clear) ?text/,
  /hard-?code (?:\w+ ){0,2}(?:passwords?|credentials|secrets?|api keys?|tokens?)\b/,
  /(?:pass|feed) (?:\w+ )?user input (?:\w+ )?(?:to|into) `?(?:eval|exec|the shell)/,
);
export const VULNERABILITY =
  /\b(?:(?:path|directory) traversal|(?:sql|command|code) injections?|xss|csrf|ssrf|vulnerabilit\w+|security (?:issues?|flaws?|bugs?))\b|漏洞|路径穿越|注入/;
