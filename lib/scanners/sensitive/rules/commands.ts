import { combineSequence } from "../patterns.ts";
import type { Rule } from "../types.ts";
import { SECRET_FIELD } from "./secret_field.ts";

export interface CommandRule extends Rule {
  /** The rule is evaluated at each occurrence of these strings. */
  keywords: string[];
  /** The command must contain one of these strings. */
  programs: string[];
  /** Matches from the end of the keyword to the password. */
  separatorPattern?: RegExp;
  /** For a password before the keyword: matches the line up to the password. */
  linePattern?: RegExp;
}

const ARGUMENT = {
  ...SECRET_FIELD,
  confidence: 0.85,
  summary: { en: "Password in a command", zh: "命令中的密码" },
} as const;

export const COMMAND_RULES: CommandRule[] = [
  {
    id: "command.mysql",
    ...ARGUMENT,
    keywords: [" -p"],
    programs: ["mysql", "mariadb", "7z ", "7za ", "rar "],
    separatorPattern: /(?! |\d{2,5}:\d)/y,
    examples: {
      flagged: ["mysqldump -u root -p«Kq<alnum:8>4» shop > shop.sql"],
      clean: ["mysql -u root -p shop2024", "docker run --name mysql -p3306:3306 mysql"],
    },
  },
  {
    id: "command.sshpass",
    ...ARGUMENT,
    keywords: [" -p"],
    programs: ["sshpass"],
    separatorPattern: /(?<=sshpass(?: -\w){1,3}) {0,4}/y,
    examples: {
      flagged: ["sshpass -p '«Kq<alnum:8>4»' ssh -p 2222 build"],
      clean: ["sshpass -e ssh -p 2222 build"],
    },
  },
  {
    id: "command.login",
    ...ARGUMENT,
    keywords: [" -p"],
    programs: [
      " login",
      "twine ",
      "mongo",
      "cqlsh",
      "cypher-shell",
      "create-keychain",
      "unlock-keychain",
      "psexec",
      "useradd",
      "nacos",
      "emqx",
      "mqttx",
      "evil-winrm",
      "rdesktop",
    ],
    separatorPattern: / {1,4}(?![\d.]+(?::|\s|$))/y,
    examples: {
      flagged: ["docker login -u ci -p «Kq<alnum:8>4» registry.fernwick.io"],
      clean: ["docker run --name mongo -p 27017:27017 mongo", "docker login && mkdir -p build2"],
    },
  },
  {
    id: "command.redis",
    ...ARGUMENT,
    keywords: [" -a"],
    programs: ["redis-cli", "valkey-cli"],
    separatorPattern: /[ =]{0,4}/y,
    examples: { flagged: ["redis-cli -a «Kq<alnum:8>4» ping"], clean: ['redis-cli -a "$PASS"'] },
  },
  {
    id: "command.capital-p",
    ...ARGUMENT,
    keywords: [" -P"],
    programs: ["sqlcmd", "bcp ", "mosquitto_", "ipmitool", "zip "],
    separatorPattern: /[ =]{0,4}/y,
    examples: { flagged: ["sqlcmd -U sa -P «Kq<alnum:8>4»"], clean: ["grep -P abc123 notes"] },
  },
  {
    id: "command.ssh-keygen",
    ...ARGUMENT,
    keywords: [" -N"],
    programs: ["ssh-keygen"],
    separatorPattern: / /y,
    examples: {
      flagged: ["ssh-keygen -N '«Kq<alnum:8>4»' -f id"],
      clean: ["ssh-keygen -N '' -f id"],
    },
  },
  {
    id: "command.ldap",
    ...ARGUMENT,
    keywords: [" -w"],
    programs: ["ldapsearch", "ldapadd", "ldapmodify", "ldapwhoami", "add-generic-password"],
    separatorPattern: /[ =]{0,4}/y,
    examples: { flagged: ["ldapsearch -x -w «Kq<alnum:8>4»"], clean: ["ldapsearch -x -W"] },
  },
  {
    id: "command.openssl",
    ...ARGUMENT,
    keywords: [" -k"],
    programs: ["openssl enc", "openssl aes"],
    separatorPattern: / /y,
    examples: {
      flagged: ["openssl enc -d -k «Kq<alnum:8>4»"],
      clean: ["openssl enc -kfile k2.txt"],
    },
  },
  {
    id: "command.user-and-password",
    ...ARGUMENT,
    keywords: [" -u", " -U", " -a", " --user"],
    programs: ["curl", "http ", "lftp", "smbclient", "etcdctl"],
    separatorPattern:
      /[ =]?\\?["']?(?:(?=[\w-]{24,128}:["']?\s)|[\w.@\\${}-]{0,80}[:%,](?!\/\/|\d+\s))/y,
    examples: {
      flagged: ["curl -u admin:«Kq<alnum:8>4» https://ci.fernwick.io"],
      clean: ['curl -u "admin:$TOKEN" https://ci.fernwick.io', "docker run -u 1000:1000 curl"],
    },
  },
  {
    id: "command.object-storage",
    ...ARGUMENT,
    keywords: [" -k", " -s"],
    programs: ["ossutil", "obsutil", "coscmd"],
    separatorPattern: /[ =](?=[\w+/]{20})/y,
    examples: {
      flagged: ["ossutil config -i $AK -k «<alnum:30>»", "coscmd config -a $ID -s «<alnum:32>»"],
      clean: ["ossutil ls -s oss://logs2026"],
    },
  },
  {
    id: "command.snmp",
    ...ARGUMENT,
    keywords: [" -A", " -X"],
    programs: ["snmpwalk", "snmpget", "snmpset", "snmpbulk"],
    separatorPattern: / /y,
    examples: { flagged: ["snmpwalk -v3 -A «Kq<alnum:8>4» sw1"], clean: ["snmpwalk -A $AUTH sw1"] },
  },
  {
    id: "file.snmp-community",
    ...ARGUMENT,
    summary: { en: "SNMP community string", zh: "SNMP 团体字符串" },
    keywords: ["snmp-server community ", "rocommunity ", "rwcommunity "],
    programs: [""],
    separatorPattern: /(?!public\b|private\b|string\b)/y,
    examples: {
      flagged: ["snmp-server community «Kq<alnum:8>4» RW"],
      clean: ["rocommunity public"],
    },
  },
  {
    id: "command.rabbitmq",
    ...ARGUMENT,
    keywords: ["qctl "],
    programs: ["rabbitm"],
    separatorPattern: /(?:add_user|change_password|authenticate_user) \S{1,80} /y,
    examples: {
      flagged: ["rabbitmqctl add_user orders «Kq<alnum:8>4»"],
      clean: ["rabbitmqctl set_user_tags orders monitoring2"],
    },
  },
  {
    id: "command.windows-login",
    ...ARGUMENT,
    keywords: ["/user:", " /p:"],
    programs: ["net use", "freerdp"],
    separatorPattern: /(?<=\/p:)|\S{1,80} (?!\/)/y,
    linePattern: /net use (?:\w: )?\\\S+ (?!\/)/,
    examples: {
      flagged: [
        "net use Z: \\\\nas\\share /user:ci «Kq<alnum:8>4»",
        "net use \\\\nas\\share «Kq<alnum:8>4» /user:ci",
        "xfreerdp /u:ci /p:«Kq<alnum:8>4»",
      ],
      clean: ["net use Z: \\\\nas\\share /user:ci /persistent:yes", "msbuild /p:Platform=x64"],
    },
  },
  {
    id: "command.htpasswd",
    ...ARGUMENT,
    keywords: [" -b"],
    programs: ["htpasswd"],
    separatorPattern: /\w{0,3} (?:-\w+ ){0,3}\S{1,120} \S{1,80} /y,
    examples: {
      flagged: ["htpasswd -bc .htpasswd admin «Kq<alnum:8>4»"],
      clean: ["htpasswd -c .htpasswd admin"],
    },
  },
  {
    ...ARGUMENT,
    id: "command.piped-password",
    keywords: ["|chpasswd", "| chpasswd", "| sudo chpasswd", " -S"],
    programs: ["echo ", "sudo"],
    linePattern: /echo (?:["']?[\w-]+:(?=[^|]*\|[\w ]*chpasswd$)|(?=[^|]*\| ?sudo -S$))/,
    examples: {
      flagged: ["echo 'root:«Kq<alnum:8>4»' | chpasswd", "echo «Kq<alnum:8>4» | sudo -S ls"],
      clean: ['echo "root:$PASS" | chpasswd'],
    },
  },
  {
    ...ARGUMENT,
    id: "command.password-on-stdin",
    keywords: [" --password-stdin"],
    programs: ["login"],
    linePattern: /(?:echo(?: -n)?|printf(?: '?%s'?)?) (?=[^|]*\|[^|]*$)/,
    examples: {
      flagged: ["echo «Kq<alnum:8>4» | docker login -u ci --password-stdin"],
      clean: ['echo "$TOKEN" | docker login -u ci --password-stdin'],
    },
  },
  {
    ...ARGUMENT,
    id: "command.windows",
    keywords: [" -AsPlainText", " /add"],
    programs: ["SecureString", "net user"],
    linePattern: /SecureString (?:-String )?(?=["'])|net user \S+ (?!\/)/,
    examples: {
      flagged: [
        'ConvertTo-SecureString "«Kq<alnum:8>4»" -AsPlainText',
        "net user ci «Kq<alnum:8>4» /add",
      ],
      clean: ["ConvertTo-SecureString $plain -AsPlainText", "net user ci /add"],
    },
  },
  {
    ...ARGUMENT,
    id: "secret.administrator",
    confidence: 0.7,
    summary: { en: "Password after an administrator's name", zh: "管理员账号后的密码" },
    keywords: ["root/", "root /", "admin/", "admin /"],
    programs: ["root", "admin"],
    separatorPattern: combineSequence(
      /(?<=(?:^|[^\w./~:"'-])(?:root|admin) ?\/) ?/y,
      // Unlike a directory name, the value has a digit and a capital or symbol, and ends the path.
      /(?=[\w!@#$%^&*]{0,30}[A-Za-z][!@#]?\d)(?=\w{0,30}[A-Z!@#])/,
      /(?=[\w!@#$%^&*]{6,32}(?![\w/!@#$%^&*-]|\.\w))/,
    ),
    examples: {
      flagged: ["测试环境 root/«Kq@<alnum:8>4» 你登一下"],
      clean: ["GET /admin/Users2024", "admin/v2-routes"],
    },
  },
  {
    ...ARGUMENT,
    id: "code.signing-secret",
    summary: { en: "Secret passed to a signing function", zh: "传给签名函数的密钥" },
    keywords: ["jwt.sign(", "jwt.verify(", "jwt.encode(", "jwt.decode(", "Hmac("],
    programs: ["jwt.", "Hmac"],
    separatorPattern: /(?:\{[^{}]{0,200}\}|[^,(){}\n]{1,80}),\s{0,40}(?=["'](?![HRE]S\d))/y,
    examples: {
      flagged: ["jwt.sign({ id }, '«<alnum:32>»')"],
      clean: ["jwt.sign({ id }, 'secret')"],
    },
  },
  {
    ...ARGUMENT,
    id: "file.pgpass",
    summary: { en: "Password in a .pgpass file", zh: ".pgpass 文件中的密码" },
    keywords: [":5432:", ":5433:", ":6432:", ":5439:", ":*:"],
    programs: [""],
    separatorPattern:
      /(?<=(?:^|[\s"'])[\w.*-]{1,255}:[\d*]+:)[A-Za-z*][\w*-]{0,63}:[\w.*@-]{1,64}:(?=[!-9;-~]{1,128}(?![!#-&(-[\]-~]))/y,
    examples: {
      flagged: ["db.fernwick.io:5432:shop:app:«Kq<alnum:8>4»"],
      clean: ["hostname:5432:database:username:password", "127.0.0.1:5432:5432"],
    },
  },
  {
    ...ARGUMENT,
    id: "code.connect",
    summary: { en: "Password passed to a connecting function", zh: "传给连接函数的密码" },
    keywords: ["onnect(", "onnection(", "mysqli(", "PDO(", "DirectoryEntry(", "FTP(", "FTP_TLS("],
    programs: ["getConnection", "mysql", "MySQL", "PDO", "ssh", "ftp", "FTP", "Directory"],
    separatorPattern:
      /[^,\n]{1,300},(?: ?\d{2,5},)?\s{0,40}["'][\w.@-]{1,64}["'],\s{0,40}(?=["'])/y,
    examples: {
      flagged: ['DriverManager.getConnection(url, "app", "«Kq<alnum:8>4»");'],
      clean: ['DriverManager.getConnection(url, "app", password);'],
    },
  },
];
