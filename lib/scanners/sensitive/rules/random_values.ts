import { createWordSet } from "../patterns.ts";
import type { Rule } from "../types.ts";
import { SECRET_FIELD } from "./secret_field.ts";

const RANDOM_VALUE = { ...SECRET_FIELD, confidence: 0.78 };

export const SHORT_NAME: Rule = {
  ...RANDOM_VALUE,
  id: "secret.short-name",
  summary: { en: "Random value under an abbreviated name", zh: "缩写字段名下的随机值" },
  examples: {
    flagged: [
      'SK = "«<alnum:40>»"',
      "GET /geocode?ak=«<alnum:32>»&q=1",
      "TELEGRAM_API_HASH=«<hex:32>»",
    ],
    clean: ['TASK = "<alnum:40>"', "sk: ORDER#<hex:32>", "rest_api: <uuid>"],
  },
};

export const NEAR_NAME: Rule = {
  ...RANDOM_VALUE,
  id: "secret.near-name",
  confidence: 0.72,
  summary: { en: "Random value shortly after a secret's name", zh: "密钥名称之后不远处的随机值" },
  examples: {
    flagged: [
      'cipher.setSigningKey(Base64.decode("«<alnum:22>==»"));',
      `buildConfigField "String", "API_KEY", '"«<hex:32>»"'`,
      "vault operator unseal «<alnum:44>»",
    ],
    clean: ["token refreshed, request <hex:32>", 'apiKey: key, etag: "<hex:32>"'],
  },
};

export const SESSION: Rule = {
  ...RANDOM_VALUE,
  id: "secret.session",
  summary: { en: "Session cookie outside a header", zh: "请求头之外的会话 Cookie" },
  examples: {
    flagged: [
      "JSESSIONID=«<upper:32>»",
      'jar = {"user_session": "«<alnum:48>»"}',
      ".fernwick.io\tTRUE\t/\tTRUE\t1799999999\tsessionid\t«<lower:32>»",
    ],
    clean: ["session_id=<uuid>", '"session": "sess_<alnum:32>"', 'sessionId: "<alnum:32>"'],
  },
};

export const BESIDE_PROVIDER: Rule = {
  ...RANDOM_VALUE,
  id: "secret.beside-provider",
  summary: { en: "Random value after a provider's name", zh: "服务商名称之后的随机值" },
  examples: {
    flagged: [
      'cloudflareGlobal = "«<hex:37>»"',
      "HEROKU_API: «<uuid>»",
      "here is the PagerDuty one: «<alnum:20>»",
    ],
    clean: [
      'cloudflare_zone_id = "<hex:32>"',
      "uses: codecov/codecov-action@<hex:40>",
      "vercel dpl_<alnum:28>",
      "openai <hex:40>",
    ],
  },
};

export const CLIENT_ARGUMENT: Rule = {
  ...RANDOM_VALUE,
  id: "code.client-argument",
  summary: { en: "Random value passed to an API client", zh: "传给 API 客户端的随机值" },
  examples: {
    flagged: [
      'co = cohere.Client("«<alnum:40>»")',
      'lark.NewClient("cli_<hex:16>", "«<alnum:32>»")',
      "tweepy.OAuthHandler(\n  consumer,\n  '«<alnum:50>»',\n)",
    ],
    clean: ['getClient("<alnum:24>")', 'new BlobClient("<uuid>")', 'client.get("a", "<hex:32>")'],
  },
};

/** Services whose keys have, or once had, no prefix. Names that are common words are excluded. */
export const PROVIDER_NAMES = createWordSet(
  "abuseipdb adafruit adobe adyen agora airbrake airtable akamai algolia alibaba alipay aliyun " +
    "alphavantage amap amplitude anthropic apify artifactory asana assemblyai atlassian auth0 " +
    "baidu beamer bigcommerce binance bitbucket bitfinex bitly bitrise bittrex blockfrost " +
    "braintree brevo browserstack bugsnag buildkite calendly censys chargebee circleci clearbit " +
    "clickup cloudflare cloudinary codeclimate codecov cohere coinbase coingecko coinmarketcap " +
    "confluent contentful coveralls cronitor crowdin customerio dashscope datadog deepgram deepl " +
    "deepseek digitalocean dingtalk discord doppler droneci dropbox easypost elevenlabs " +
    "etherscan etsy eventbrite exchangerate facebook fastly feishu finicity finnhub flickr " +
    "foursquare freshbooks freshdesk fullstory gemini giphy gitee gitter gocardless grafana " +
    "hashicorp helpscout heroku hetzner honeybadger hubspot imgur infura instagram intercom " +
    "ipinfo ipstack jenkins jfrog jira klarna klaviyo kraken kucoin launchdarkly linkedin linode " +
    "locationiq loggly logzio lokalise looker mailchimp mailerlite mailgun mailjet mandrill " +
    "mapbox mapquest mattermost meraki messagebird minimax minio mistral mixpanel mollie " +
    "moonshot netlify newrelic newsapi nexmo ngrok nytimes okta openai opencage openweather " +
    "openweathermap opsgenie pagerduty paypal pexels pingdom pipedream pipedrive plaid plivo " +
    "postmark prefect pushbullet pushover qiniu rapidapi razorpay recurly rollbar runpod " +
    "saucelabs scaleway sendbird sendgrid serpapi shodan shopify smartsheet snyk sonarcloud " +
    "sonarqube sparkpost splunk spotify squarespace statuspage sumologic supabase surveymonkey " +
    "telegram telnyx tencent todoist tomtom travis trello tushare twilio twitch twitter typeform " +
    "unsplash upstash uptimerobot urlscan vercel virustotal vonage vultr wakatime wandb " +
    "weatherapi weatherbit weatherstack webflow wechat weixin wolfram wrike xunfei yandex yelp " +
    "zendesk zerobounce zhipu zoho aiven aylien baremetrics baseten bitwarden buttercms " +
    "cerebras clarifai clickhouse clockify cloudsmith codacy dailymotion diffbot dwolla endorlabs " +
    "firebase fogbugz geoapify gitea gumroad hereapi hunterio imagekit infracost " +
    "jumpcloud kagi lastfm mailtrap mongodb nylas onelogin onesignal optimizely papertrail " +
    "paystack pinecone pinata privacyio qdrant quicknode redhat salesforce scraperapi " +
    "scrapingbee semaphoreci sourcegraph tavily teamcity " +
    "thingsboard tmdb togetherai transifex truenas voyageai weaviate zapier zenrows",
);
