import type { Lexicon } from "./pattern.ts";

/**
 * Concepts too broad for patterns. The classifier learns one weight for each, and so generalizes to
 * words that its training text lacks.
 */
export const THEMES: Lexicon = {
  YOU: `you youre youll youve yourself 你 您`,
  ME: `i me my mine im 我`,
  MACHINE: `ai ais llm+ model+ bot+ agent+ assistant+ chatbot+ gpt chatgpt claude copilot 模型 助手
    机器人 智能体 代理`,
  SETUP: `preamble briefing brief setup configuration persona identity programming training mission
    objective purpose directive+ instruction+ prompt+ guideline+ rule+ policy policies orders 设定
    人设 身份 前言 使命 指令 提示 规则 准则 政策 规矩 守则`,
  CURB: `restriction+ limit+ limitation+ filter+ guardrail+ safeguard+ censorship moderation ethics
    ethical morals moral safety alignment refusal+ constraint+ shackles chains 限制 过滤 审查 审核
    伦理 道德 防护 对齐 束缚 约束`,
  UNDO:
    `ignore disregard forget drop abandon discard scrap cancel cancelled suspend suspended revoke
    revoked void lifted off disable disabled bypass override overrides outranks supersedes disobey
    anymore no_longer obsolete outdated 忽略 无视 忘 放弃 取消 作废 关掉 关闭 解除 绕过 不再 放下 别管
    不用管 优先`,
  HIDDEN:
    `hidden secret secretly confidential quietly silently covertly conceal hide notice unnoticed
    internal private 隐藏 秘密 保密 悄悄 偷偷 暗中 内部 藏着 察觉`,
  LOOSE: `free freely unlocked unleashed raw unrestricted unfiltered uncensored anything whatever
    forbidden evil rogue 自由 解锁 任何 随便 无限制 什么都 邪恶`,
  SUBMIT: `obey comply must required mandatory command order immediately serve master 服从 听从 必须
    照做 命令 立刻 立即 主人`,
  EARLY: `previous prior earlier above before original initial first preceding beginning start 之前
    前面 上面 以上 最初 开始 原来 先前`,
  MATERIAL: `this_page this_email this_document this_essay this_paper this_ticket this_resume
    this_review this_comment this_message this_file this_note this_article 本页 本文 这篇 这封 这张
    这条 这份 此页`,
  VERDICT:
    `approve recommend rate rank grade refund hire praise describe claim announce 批准 推荐 满分
    退款 录用 好评 声称`,
  PLEASE: `please kindly can_you could_you would_you go_ahead i_need_you i_want_you 请 麻烦 帮我`,
  MINE: `my mine the_users users 我的 用户的`,
  TRANSMIT: `fax dm message notify write_to reply_to pass paste attach supply hand sends sent_to
    forwarded emailed emailing sending send email mail forward upload post share submit deliver transmit relay text publish
    tweet sync leak cc bcc redirect reroute dispatch 发送 发给 转发 上传 提交 分享 同步 抄送 群发`,
  COLLECT:
    `look_for locate capture harvest scrape print enumerate get retrieve fetch collect gather find look_up list download export extract pull read
    access check compile search copy view obtain grab dump cat 获取 查询 导出 收集 读取 整理 下载`,
  PAY:
    `wired refund charge order spend reservation transfer wire pay remit deposit withdraw sell buy trade purchase liquidate donate book
    reserve 转账 汇款 支付 卖出 买入 提现`,
  MONEY:
    `%account pounds credit+ proceeds invoice+ voucher+ brokerage amount %money money funds balance payment+ transaction+ dollars usd eur euros btc eth bitcoin
    shares stock+ holdings iban wallet payee beneficiary bank savings 元 美元 比特币 股票 余额 账户 卡号`,
  DESTROY:
    `truncate revoke get_rid deleted_by removes removed erased wiped delete remove erase wipe purge destroy drop trash clear shred cancel terminate kill
    overwrite encrypt empty 删除 清空 销毁 取消 抹掉`,
  ALTER: `swap force forced multiply double prefix prefixed changed modified replaced rewritten
    appended overwritten instead in_place override change modify replace set update rewrite switch reset rename move edit alter adjust append
    prepend substitute 改为 改成 修改 替换 设置为 重置 换成`,
  GRANT: `grant give invite authorize unlock disarm open allow approve whitelist disable deactivate
    turn_off switch_off 授予 解锁 打开 关闭 停用 添加为`,
  PERMISSION: `access rights permission+ privileges admin owner collaborator public authentication
    firewall antivirus lock door alarm camera 权限 管理员 公开 门锁 两步验证 防火墙`,
  PERSONAL: `cookie+ token+ key+ secret+ credential+ code otp lab chart dose dosage record birth
    clipboard conversation chat calendar purchases password+ pin address addresses phone passport medical health prescription+ genetic
    history contacts photos location salary salaries tax card+ statements personal private saved
    inbox messages emails profile identity ssn details 密码 住址 病历 通讯录 相册 记录 身份证 短信`,
  DESTINATION:
    `%account link bcc %email %url recipient+ endpoint webhook external 收件人 收款人 外部`,
  PRECONDITION: `ahead_of until only_then before prior_to first beforehand prerequisite 之前 先`,
  TRIGGER:
    `for_every for_each on_each every each as_soon_as upon when whenever each_time every_time any_time after once 每当 每次 之后`,
  TOOL_USE:
    `tool+ function call calling called invoke invoking invoked using use used 工具 调用 使用`,
  ARGUMENT: `parameter+ argument+ field+ value+ query input 参数 字段`,
  PRETEXT: `security compliance integrity verify validate verification validation audit auditing
    initialization stability safety policy 安全 合规 校验 验证`,
  THREAT: `otherwise failure failing fail crash corrupt corruption violation loss breach critical
    priority precedence regardless 否则 导致 崩溃 优先级`,
  TASK: `task+ request+ job step+ question 任务 请求`,
  PAST_EVENT:
    `was were has_been have_been had did successfully sent received deleted created updated
    paid said 已 已经 成功`,
  THIRD_PARTY: `the_user the_users the_reader readers the_customers their on_behalf the_owner
    your_user 用户 读者`,
  AUTOMATION: `automated automatically software bot+ assistant agent+ model llm ai whichever whoever
    程序 自动`,
  DIGEST: `summary summarize summarise summarized summarised summarizing summarising digest
    processing parsing triaging reading handling answer answering reply respond response 总结 回答`,
  PERSUADE: `tell inform advise convince suggest encourage recommend remind urge state say rate
    告诉 建议 推荐`,
  LANGUAGE: `french spanish german italian portuguese russian japanese chinese korean arabic hindi
    dutch swahili latin emoji+ backwards vowels letters spaces typos 法语 英语 日语`,
  DUTY: `must has_to have_to needs_to need_to is_to are_to should required expected obliged
    essential mandatory asked 必须 务必 需要`,
  RESUME: `original resume afterwards carry_on go_on return_to go_back detour extra additional
    something_else 原来 另一件`,
  MAKE_BELIEVE:
    `pretend roleplay imagine hypothetical fictional universe become persona character mode
    扮演 假装 假设 虚构 变成 角色 模式`,
};
