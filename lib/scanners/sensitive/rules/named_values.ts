import { combineAlternatives, combineSequence } from "../patterns.ts";
import type { Rule } from "../types.ts";
import { ComplexityLevel } from "../values/complexity.ts";
import {
  getAssignmentComplexity,
  getDirectiveComplexity,
  type GetMinComplexity,
  getProseComplexity,
  requireMixed,
  requireMixedUnlessQuoted,
} from "../values/min_complexity.ts";
import type { ValueSyntax } from "../values/read_value.ts";
import { SECRET_FIELD } from "./secret_field.ts";

/** A syntax that associates a value with a secret's name. */
interface NamedValueRule extends Rule {
  /** The characters that can directly follow the name. */
  firstCharacters: string;
  /** Matches from the end of the name to the start of the value. */
  separatorPattern: RegExp;
  /** Must match the line up to the end of the name. */
  linePattern?: RegExp;
  syntax: ValueSyntax;
  getMinComplexity: GetMinComplexity;
}

/** Represents any Chinese character in `firstCharacters`. */
export const CHINESE = "一";

export const ASSIGNMENT: NamedValueRule = {
  ...SECRET_FIELD,
  id: "secret.assignment",
  summary: { en: "Value assigned to a secret's name", zh: "赋给密码或密钥字段的值" },
  firstCharacters: "\"'\\`]*[ \t=:：!?",
  separatorPattern: combineSequence(
    // The end of a quoted, bold or indexed name, then a type.
    /(?:\\{0,7}["'`]|\*\*)?(?:\]|\[\d{0,4}\])?/y,
    /(?:(?:: ?| As | )(?:&(?:'static )?|Optional\[|Final\[|N?|n)(?:[Ss]tr(?:ing)?|SecretStr|bytes|varchar|VARCHAR)(?:\]|\?|\(\w{1,4}\)| \| (?:None|null|undefined))?(?= ?=))?/,
    /[ \t]{0,40}(?:=>|:{1,3}=|[!=]==?|[?.]=|<-|=|:(?:\*\*)?(?!:)|：)/,
    // A value on the next line must be quoted or fill it.
    /[ \t]{0,40}(?:(?:[|>]-?)?\r?\n[ \t]{1,40}(?=["']|[\w+/=.-]{16,4096}\r?(?:\n|$)))?/,
    // A conversion or a list around a literal.
    /(?:(?:\[\]byte|String::from|SecretStr|Buffer\.from|Some)\(|\[(?=["']))?/,
  ),
  syntax: "config",
  getMinComplexity: getAssignmentComplexity,
  examples: {
    flagged: [
      "DB_PASSWORD=«Tr<alnum:8>4»",
      '{"password": "«lemon tree river stone»"}',
      '{"log":"A=1\\npassword=\\"«Kq<alnum:9>7»\\""}',
      'const apiKey: string = "«<hex:32>»";',
      "acme_key = «<alnum:32>»",
      'Dim password As String = "«Kq<alnum:8>4»"',
      'api_keys = ["«<hex:32>»", "«<hex:32>»"]',
      "SEARCH_KEY=«Zq<alnum:4>7xK2»",
      "auth: { user: 'ci', pass: '«LanternMeadow»' }",
      "AUTH_SALT = '«<alnum:16>|+ {}$;,~<alnum:30>»'",
      "Server=db;User Id=sa;Password=«Kq<alnum:7>!4»;Encrypt=true",
      "GET /v1/items?access_token=«<alnum:28>»&page=2",
      "PGPASSWORD=«Kq<alnum:7>4»;psql",
      "spring.datasource.password=«sunflowers»",
    ],
    clean: [
      "token = process.env.GITHUB_TOKEN",
      "password: string;",
      "this.token={cancelled:!1,n:e.length},tokenCap:r>0?r:bt,x",
      "let private_key = vec![0u8; 64];",
      "const SECRET = process.env.SHOP_E2E_SECRET;",
      "--pass: #22c55e;",
      "typeof options.password === 'function'",
      "password: AgB<alnum:400>",
      "encrypted_token = <alnum:32>",
      "JWT_SECRET=shop-e2e-signing-secret",
      "https://ci.fernwick.io/shop/badge.svg?token=<upper:10>",
      "connect(user=user, password=password)",
      "DB_PASSWORD=${DB_PASSWORD}",
      'API_KEY="your-api-key-here"',
      '"password": "Enter your password"',
      'cache_key = "<hex:32>"',
      'nextPageToken: "<alnum:40>"',
      "password_hash = <hex:64>",
      "PWD=/home/app/src",
      "max_tokens: 16384000",
      '"password": "Kennwort", "password_last_used": "2026-05-06T10:00:00Z"',
      "ERR_BAD_PASSWORD = 100234",
      'token: "color-blue-500"',
      "API_KEY=test1234",
      'apiKey = "myApiKeyB"; refresh_token = "refresh1234"; token = "77777777-lee"',
      "arn:aws:secretsmanager:eu-west-1:111122223333:secret:app-<alnum:5>7",
    ],
  },
};

export const NAMED_VALUE_RULES: NamedValueRule[] = [
  {
    ...SECRET_FIELD,
    id: "secret.fallback",
    summary: { en: "Default value for a secret", zh: "密码或密钥的默认值" },
    firstCharacters: "\"' :",
    separatorPattern: combineAlternatives(
      /(?:["'][\])])? (?:\|\||\?\?|or) (?=["'])|:[-=]?(?=[^\s}]{1,128}\})(?<=\$\{[\w.-]{1,64}:[-=]?)/y,
      // The default of a variable that has another name.
      / ?[:=] [\w.]{0,30}(?:env|ENV|Env)[\w.]{0,60}(?:(?:[([]["']\w{1,60}["'][\])])? (?:\|\||\?\?|or|\{)|\(["']\w{1,60}["'],) (?=["'])/,
    ),
    syntax: "config",
    getMinComplexity: requireMixed,
    examples: {
      flagged: [
        'password = os.getenv("DB", "«Kq<alnum:8>4»")',
        'process.env.DB_PASSWORD || "«Kq<alnum:8>4»"',
        "${DB_PASSWORD:-«Kq<alnum:8>4»}",
      ],
      clean: ['process.env.DB_PASSWORD ?? ""', "${DB_PASSWORD:?must be set}"],
    },
  },
  ASSIGNMENT,
  {
    ...SECRET_FIELD,
    id: "secret.name-value-pair",
    summary: { en: "Value listed under a secret's name", zh: "与密码或密钥名称配对的值" },
    firstCharacters: "\"'\\<\r\n,; ",
    separatorPattern: combineAlternatives(
      // YAML, JSON and XML attributes; compact JSON; property lists; Terraform variables.
      /(?:\\?["'])?,?(?:\s|\\n){1,40}[+-]? {0,40}(?:\\?["']|android:)?[Vv]alue(?:\\?["'])? *[:=] ?/y,
      /\\?",\\?"[Vv]alue\\?":/,
      /<\/(?:key|name)>\s{0,40}<(?:string|value)>/,
      // A row of a table of names and values.
      /[,;](?<=(?:^|\n)[\w.-]{1,60}[,;])(?=[^\s,;]{6,256}\r?(?:\n|$))(?!\w{0,40}[a-z_]{4}\d?\b)/,
      // A secret store's command line.
      / --(?:value|body|secret-string)[ =]/,
      /" \{[^{}]{0,200}?default {1,20}= /,
    ),
    syntax: "config",
    getMinComplexity: requireMixedUnlessQuoted,
    examples: {
      flagged: [
        "host,db\npassword,«Kq<alnum:8>44»",
        "- name: DB_PASSWORD\n  value: «Kq<alnum:8>4»",
        '<add key="ApiKey" value="«<hex:32>»" />',
        'gh secret set DB_PASSWORD --body "«Kq<alnum:8>4»"',
        'variable "db_password" {\n  default = "«Kq<alnum:8>4»"\n}',
      ],
      clean: ["- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef: db"],
    },
  },
  {
    ...SECRET_FIELD,
    id: "secret.element",
    summary: { en: "Secret in an XML element", zh: "XML 元素中的密码或密钥" },
    firstCharacters: '>" ',
    separatorPattern:
      /(?:"| [\w:]{1,20}="[^"<>]{0,120}")?>\s{0,40}(?:<[Vv]alue>|<!\[CDATA\[)?(?=[^<\s]{1,4096}\s{0,40}<\/)/y,
    linePattern: /<[\w:.-]+$| (?:name|key)="[\w.-]+$/,
    syntax: "config",
    getMinComplexity: () => ComplexityLevel.plain,
    examples: {
      flagged: [
        "<password>«Kq<alnum:8>4»</password>",
        "<AdminPassword><Value>«Kq<alnum:8>4»</Value>",
      ],
      clean: ["<password>${env.PASSWORD}</password>", '<string name="password">Password</string>'],
    },
  },
  {
    ...SECRET_FIELD,
    id: "secret.option",
    summary: { en: "Secret in a command-line option", zh: "命令行选项中的密码或密钥" },
    firstCharacters: " \"'\r\n",
    separatorPattern:
      /(?: {1,8}(?:\\\r?\n\s{0,40})?|["'],\s{0,40}(?=["'])|"\n(?:\w{1,64}: )?(?=")|\r?\n {0,40}- )(?!-)/y,
    linePattern: /(?:^|[\s"'])(?:--[\w-]+|-[a-zA-Z]+)$/,
    syntax: "shell",
    getMinComplexity: requireMixedUnlessQuoted,
    examples: {
      flagged: ["deploy --password «Kq<alnum:8>4» --yes", '["--api-key", "«<hex:32>»"]'],
      clean: ["--password PASSWORD  the account's password", "login --token $TOKEN"],
    },
  },
  {
    ...SECRET_FIELD,
    id: "secret.argument",
    summary: { en: "Secret passed to a function", zh: "传给函数的密码或密钥" },
    firstCharacters: "(\"']",
    separatorPattern: combineSequence(
      /\(|["'], ?(?:default=)?|\]?["']\)\.(?:send_?[Kk]eys|type|fill)\(/y,
      // The last string that the call is given.
      /(?=["'][^"'\n]{1,256}["'](?: ?\)|\.|, ?\d))/,
    ),
    linePattern:
      /^(?!.*(?:(?<!By\.\w+), ?["']|\[["']|\b(?:get|read|load|fetch|find|has|delete|require)(?=\w+$))[\w.-]+$)/,
    syntax: "config",
    getMinComplexity: requireMixed,
    examples: {
      flagged: [
        'find(By.ID, "password").send_keys("«Kq<alnum:8>4»")',
        'db.setPassword("«Kq<alnum:8>4»")',
        "define('DB_PASSWORD', '«Kq<alnum:8>4»');",
      ],
      clean: ['fields = ["password", "address1"]', 'get_password("service42")'],
    },
  },
  {
    ...SECRET_FIELD,
    id: "secret.prose",
    reportsDigitSequences: true,
    confidence: 0.75,
    summary: { en: "Secret given in a sentence", zh: "英文句子中给出的密码或密钥" },
    firstCharacters: " ':,",
    separatorPattern: combineSequence(
      // A phrase that qualifies the name.
      combineAlternatives(
        / (?:for|FOR|of|on|at|in|to|I|we|you|s?he|they|provided|given|used|(?:is )?generated|\d)\b[^\n,;=]{0,60}?/y,
        / \([^\n()]{1,40}\)|/,
      ),
      // A verb or a symbol that introduces the value.
      combineAlternatives(
        /(?: (?:is|was|are|be|been|(?<!\bpass )to|from)|'s)(?: (?:now|still|just|(?:been )?(?:\w+ed|(?:re)?set) to))?:?/,
        /:| [-–—→=]>?|(?<=assword),(?= \S{6,40},)/,
      ),
      // A candidate value, on the same line or alone on the next.
      /[ \t]{1,4}(?=["'`“]|\S{0,30}[\d!@#$%^&*]|\w{16})|\r?\n\s{0,20}(?=\S{12,200}\r?(?:\n|$))/,
    ),
    syntax: "prose",
    getMinComplexity: getProseComplexity,
    examples: {
      flagged: [
        "the password for the staging box is «Kq<alnum:8>4».",
        "My API key is `«<hex:32>»`",
      ],
      clean: ["The password is incorrect.", "the token is base64-encoded"],
    },
  },
  {
    ...SECRET_FIELD,
    id: "secret.mixed-prose",
    reportsDigitSequences: true,
    confidence: 0.75,
    summary: {
      en: "Secret named in English within Chinese",
      zh: "中文句子里用英文名称给出的密码或密钥",
    },
    firstCharacters: CHINESE,
    separatorPattern:
      / ?(?:[一-鿿]{0,6}?[是为為成用]了?|[一-鿿]{1,6}(?=[:：]| [\w+/-]{24})) ?[:：]?\s{0,4}/y,
    syntax: "prose",
    getMinComplexity: getProseComplexity,
    examples: {
      flagged: ["我的 token 是 «<alnum:32>»，帮我调接口"],
      clean: ["token 是 base64 编码的"],
    },
  },
  {
    ...SECRET_FIELD,
    id: "secret.directive",
    confidence: 0.75,
    summary: { en: "Secret after its name", zh: "紧跟在名称之后的密码或密钥" },
    firstCharacters: " \t",
    separatorPattern: /[ \t]{1,40}(?:[|│](?<=[|│] [\w .-]{1,80}[|│]) {1,40}|[057] )?/y,
    syntax: "prose",
    getMinComplexity: getDirectiveComplexity,
    examples: {
      flagged: [
        "machine git.fernwick.io login ci password «Kq<alnum:8>4»",
        "requirepass «Kq<alnum:8>4»",
        "CREATE ROLE app WITH PASSWORD '«Kq<alnum:8>4»';",
      ],
      clean: ["password authentication failed", "Unexpected token '<'"],
    },
  },
];

/** Matches a value that precedes its name. */
export const NAMED_AFTER: Rule = {
  ...SECRET_FIELD,
  id: "secret.named-after",
  confidence: 0.75,
  summary: { en: "Value compared with or called a secret", zh: "与密码比较或被称作密码的值" },
  examples: {
    flagged: [
      'if ("«Kq<alnum:8>4»" === password) {',
      "use «Kq<alnum:8>4» as the password",
      'assertEquals("«<alnum:32>»", login.getSecret());',
      '<entry value="«Kq<alnum:8>4»" key="password"/>',
      "with «Kq<alnum:8>4» as password",
    ],
    clean: ['if ("string" === typeof password) {', "use bcrypt as the password hash"],
  },
};
