import { isRandomText } from "../../values/randomness.ts";
import { ALNUM, HEX, type Provider, URL_SAFE } from "./provider.ts";

export const WEBHOOKS: Provider[] = [
  {
    id: "slack.webhook",
    name: "Slack",
    prefixes: "hooks.slack.com/",
    body: "(?:services|workflows|triggers)/(?:\\w{1,24}/){2,3}\\w{16}",
    type: "webhook_url",
    examples: {
      flagged: ["https://hooks.slack.com/services/T<upper:10>/B<upper:10>/<alnum:24>"],
      clean: ["https://hooks.slack.com/services/T00000000/B00000000/XXXXXXXXXXXXXXXXXXXXXXXX"],
    },
  },
  {
    id: "discord.webhook",
    name: "Discord",
    prefixes: "discord.com/api/ discordapp.com/api/",
    body: `(?:v\\d\\d?/)?webhooks/\\d{15,22}/${URL_SAFE}{40}`,
    type: "webhook_url",
    examples: {
      flagged: ["https://discord.com/api/webhooks/<digits:19>/<url:68>"],
      clean: ["discord.com/api/<id>"],
    },
  },
  {
    id: "teams.webhook",
    name: "Microsoft Teams",
    prefixes: "webhook.office.com/ outlook.office.com/",
    body: "webhook(?:b2)?/[\\w@-]{36,80}/IncomingWebhook/\\w{32}",
    tail: "[\\w/-]*",
    type: "webhook_url",
    examples: {
      flagged: [
        "https://acme.webhook.office.com/webhookb2/<uuid>@<uuid>/IncomingWebhook/<hex:32>/<uuid>",
      ],
      clean: ["webhook.office.com/<id>"],
    },
  },
  {
    id: "dingtalk.webhook",
    name: { en: "DingTalk", zh: "钉钉 " },
    prefixes: "oapi.dingtalk.com/robot/send?access_token=",
    body: `${ALNUM}{32}`,
    type: "webhook_url",
    examples: {
      flagged: ["https://oapi.dingtalk.com/robot/send?access_token=<hex:64>"],
      clean: ["oapi.dingtalk.com/robot/send?access_token=<id>"],
    },
  },
  {
    id: "feishu.webhook",
    name: { en: "Feishu or Lark", zh: "飞书 " },
    prefixes: "open.feishu.cn/open-apis/bot/ open.larksuite.com/open-apis/bot/",
    body: `(?:v2/)?hook/${URL_SAFE}{32}`,
    type: "webhook_url",
    examples: {
      flagged: ["https://open.feishu.cn/open-apis/bot/v2/hook/<uuid>"],
      clean: ["open.feishu.cn/open-apis/bot/<id>"],
    },
  },
  {
    id: "wecom.webhook",
    name: { en: "WeCom", zh: "企业微信 " },
    prefixes: "qyapi.weixin.qq.com/cgi-bin/webhook/",
    body: `(?:send|upload_media)\\?key=${URL_SAFE}{32}`,
    type: "webhook_url",
    examples: {
      flagged: ["https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=<uuid>"],
      clean: ["qyapi.weixin.qq.com/cgi-bin/webhook/send?key=<id>"],
    },
  },
  {
    id: "zapier.webhook",
    name: "Zapier",
    prefixes: "hooks.zapier.com/hooks/catch/",
    body: "\\d{4,10}/\\w{6}",
    type: "webhook_url",
    examples: {
      flagged: ["https://hooks.zapier.com/hooks/catch/<digits:8>/<lower:7>"],
      clean: ["hooks.zapier.com/hooks/catch/<id>"],
    },
  },
  {
    id: "mattermost.webhook",
    name: "Mattermost",
    markers: "/hooks/",
    body: "(?<=\\.[a-z]{2,8}/hooks/)[a-z\\d]{26}(?![\\w./-])",
    validate: isRandomText,
    type: "webhook_url",
    examples: {
      flagged: ["https://chat.fernwick.io/hooks/«<lower:26>»"],
      clean: ["https://fernwick.io/hooks/usestate"],
    },
  },
  {
    id: "ifttt.webhook",
    name: "IFTTT",
    prefixes: "maker.ifttt.com/trigger/",
    body: `[\\w/-]{1,64}/key/${URL_SAFE}{20}`,
    type: "webhook_url",
    examples: {
      flagged: ["https://maker.ifttt.com/trigger/door/with/key/<url:22>"],
      clean: ["maker.ifttt.com/trigger/<id>"],
    },
  },
  {
    id: "netlify.build-hook",
    name: "Netlify",
    prefixes: "api.netlify.com/build_hooks/",
    body: `${HEX}{24}`,
    type: "webhook_url",
    examples: {
      flagged: ["https://api.netlify.com/build_hooks/<hex:24>"],
      clean: ["api.netlify.com/build_hooks/<id>"],
    },
  },
  {
    id: "vercel.deploy-hook",
    name: "Vercel",
    prefixes: "api.vercel.com/v1/integrations/deploy/",
    body: "prj_\\w{20,40}/\\w{10}",
    type: "webhook_url",
    examples: {
      flagged: ["https://api.vercel.com/v1/integrations/deploy/prj_<alnum:28>/<alnum:10>"],
      clean: ["api.vercel.com/v1/integrations/deploy/<id>"],
    },
  },
  {
    id: "pagerduty.webhook",
    name: "PagerDuty",
    prefixes: "events.pagerduty.com/integration/",
    body: `${ALNUM}{32}`,
    type: "webhook_url",
    examples: {
      flagged: ["https://events.pagerduty.com/integration/<hex:32>"],
      clean: ["events.pagerduty.com/integration/<id>"],
    },
  },
];
