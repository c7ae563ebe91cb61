import { type Call, isFlag } from "../analysis/call.ts";
import { isTestPath } from "../paths/irreplaceable.ts";
import { categorizePath } from "../paths/categories.ts";
import type { ShellRule } from "../types.ts";
import { usesDeleteMethod } from "./destinations.ts";
import { listRequestQueries } from "./http_requests.ts";
import { createCallMatcher, hasArgument, hasBulkTargets } from "./pattern.ts";
import { isDestructiveSql, isTemporaryName } from "./sql.ts";

const SQL_CLIENTS = "psql|pgcli|mysql|mariadb|mycli|sqlite3|sqlite|duckdb|sqlcmd|sqlplus|cqlsh|" +
  "clickhouse|clickhouse-client|cockroach|snowsql|snow|bq|trino|beeline|hive|spark-sql|usql|" +
  "influx|cypher-shell|turso|wrangler|heroku|prisma|supabase";
const MAX_SQL_FILES = 20;
const REDIS = "redis-cli|valkey-cli|keydb-cli";
const RAILS = "rails|rake";
const DJANGO = "manage.py|django-admin|django";
const DESTRUCTIVE_MONGO_CALL =
  /\.(?:drop|dropDatabase|dropAllUsers|dropUser|dropIndexes|shutdownServer)\b(?!\w)|\.(?:deleteMany|remove)\(\s*(?:\{\s*\}\s*)?[,)]|\.updateMany\(\s*\{\s*\}/;
const DESTRUCTIVE_ORM_CALL =
  /\.objects\.all\(\)\.delete\(|\b[A-Z]\w{0,60}(?:\.(?:delete|destroy)_all|::truncate)\b/;
const RESET_TASK =
  /^(?:(?:db|database|schema|prisma|migrate|migration)[-:_](?:drop|reset|wipe|nuke|destroy|fresh|purge)|(?:drop|reset|wipe|nuke)[-:_](?:db|database))(?!.*test)/;

/** Returns the possible statements: each argument, the trailing unquoted arguments, and `stdin`. */
function listStatements({ args, stdin }: Call): string[] {
  const values = args.map((arg) => arg.replace(/^(?:--[\w-]+=|-[ceQq](?=[A-Z]))/, ""));
  const unquoted = args.slice(args.findLastIndex(isFlag) + 1);
  const isUnquoted = unquoted.every((arg) => !arg.includes(" "));
  return [...values, isUnquoted ? unquoted.join(" ") : "", stdin ?? ""];
}

/** Returns the contents of the SQL files that `call` is given, directly or through `cat`. */
function readSqlFiles(call: Call): string[] {
  const { fileReader } = call.context.pathContext;
  const inputs = [call, call.pipelineStart ?? []].flat().flatMap(({ files }) => files);
  const paths = [
    ...call.args.flatMap((arg) =>
      /(?:^-f|[= ]|^)([^\s=]+\.sql);?$/.exec(arg.slice(-300))?.[1] ?? []
    )
      .map((name) => call.resolvePath(name)),
    ...inputs.filter(({ action }) => action === "read").map(({ path }) => path),
  ];
  return [...new Set(paths)].slice(0, MAX_SQL_FILES).flatMap((path) =>
    fileReader?.readText(path) ?? []
  );
}

function opensTemporaryDatabase(call: Call): boolean {
  if (!/^(?:sqlite|duckdb)/.test(call.program) || call.args.length === 0) return false;
  const [file = ""] = call.getOperands();
  return file === ":memory:" || isTestPath(file) ||
    categorizePath(call.resolvePath(file), call.context.pathContext) === "disposable";
}

function runsDestructivelyNamedScript({ args, files }: Call): boolean {
  const names = [
    ...args,
    ...files.filter(({ action }) => action === "read").map(({ rawPath }) => rawPath),
  ];
  return names.some((name) => /(?:^|\/)(?:drop|truncate|wipe)[\w-]{0,60}\.sql$/.test(name));
}

function targetsProduction({ args, env }: Call): boolean {
  return [...args, ...Object.values(env)].some((word) => /\bprod(?:uction)?\b/.test(word));
}

function isOutsideTestEnvironment(call: Call): boolean {
  const words = [...call.args, ...Object.entries(call.env).map((entry) => entry.join("="))];
  return !words.some((word) => /^(?:\w+_ENV|--env)=test(?:ing)?$/.test(word)) ||
    fallsBackToMainDatabase(call);
}

/** Without a file for the test environment, a framework takes its database from `.env`. */
function fallsBackToMainDatabase(call: Call): boolean {
  const readFile = (name: string) =>
    call.context.pathContext.fileReader?.readText(call.resolvePath(name));
  const isLaravel = call.program === "artisan";
  // Laravel reads no environment file while its configuration is cached.
  if (isLaravel && readFile("bootstrap/cache/config.php") !== undefined) return true;
  const variable = isLaravel
    ? /^(?:DB_DATABASE|DB_CONNECTION|DB_URL|DATABASE_URL)\b/m
    : /^(?:export )?DATABASE_URL\b/m;
  if (variable.test(Object.keys(call.env).join("\n")) || call.hasFlag("--database")) return false;
  const testFiles = isLaravel ? [".env.testing"] : [".env.test", ".env.test.local"];
  return variable.test(readFile(".env") ?? "") &&
    testFiles.every((name) => readFile(name) === undefined);
}

function deletesIndex(call: Call): boolean {
  return hasArgument(
    usesDeleteMethod(call) ? /:9200\/[^/]+\/?$/ : /\/_delete_by_query|<delete><query>\*:\*/,
  )(call);
}

export const rules: ShellRule[] = [
  {
    id: "database.destructive-sql",
    severity: "deny",
    summary: {
      en: "Drops or empties tables, or changes every row of one",
      zh: "删除、清空数据表，或修改表中的所有行",
    },
    advice: {
      en: "Take a dump first, and give DELETE and UPDATE a WHERE clause",
      zh: "先导出备份，并为 DELETE 和 UPDATE 加上 WHERE 条件",
    },
    ...createCallMatcher(
      [
        SQL_CLIENTS,
        (call) =>
          !opensTemporaryDatabase(call) &&
          [...listStatements(call), ...readSqlFiles(call)].some(isDestructiveSql),
      ],
      ["psql|mysql|mariadb|sqlite3", runsDestructivelyNamedScript],
      ["curl|wget|http|https|xh", (call) => listRequestQueries(call).some(isDestructiveSql)],
    ),
    examples: {
      flagged: [
        "psql -c 'DROP TABLE users'",
        "curl localhost:8086/query --data-urlencode 'q=DROP MEASUREMENT cpu'",
        "curl 'https://db.example.com/?query=TRUNCATE+TABLE+events'",
        `curl https://db.example.com/sql --json '{"sql": "delete from orders"}'`,
        "echo 'delete from orders;' | mysql shop",
        "sqlite3 app.db 'UPDATE users SET admin = 1'",
        "psql <<SQL\nBEGIN;\nTRUNCATE events;\nCOMMIT;\nSQL",
      ],
      clean: [
        "pg_dump app > app.sql",
        "curl localhost:8086/query --data-urlencode 'q=SHOW MEASUREMENTS'",
        `curl localhost:3000/issues --json '{"title": "Drop table support"}'`,
        "psql -c 'DELETE FROM users WHERE id = 7'",
        `psql -c "SELECT * FROM log WHERE q = 'x; DROP TABLE a'"`,
        "psql -c 'EXPLAIN DELETE FROM users'",
        "bq query --dry_run 'DROP TABLE shop.orders'",
      ],
    },
  },
  {
    id: "database.wipe",
    severity: "deny",
    summary: {
      en: "Deletes a database, or all that a data store holds",
      zh: "删除数据库，或清空数据存储",
    },
    advice: {
      en: "Take a dump first, and delete only what must go",
      zh: "先导出备份，只删除必须删除的内容",
    },
    ...createCallMatcher(
      ["dropdb", (call) => !isTemporaryName(call.args.at(-1) ?? "")],
      "dropuser|pg_dropcluster|pg_resetwal",
      "pg_restore -c|--clean !-l|--list|-f",
      ["mysqladmin|mariadb-admin", hasArgument(/^(?:drop|shutdown)$/)],
      `${REDIS} flushall|flushdb|shutdown`,
      [REDIS, ({ stdin }) => /^flush(?:all|db)\b/im.test(stdin ?? "")],
      [`${REDIS} del|unlink`, (call) => hasBulkTargets(call) || hasArgument(/\*/)(call)],
      `${REDIS} cluster reset|flushslots|forget`,
      `${REDIS} debug segfault|crash*`,
      `${REDIS} script|function flush`,
      `${REDIS} config set dir|dbfilename`,
      [`${REDIS} eval`, hasArgument(/flush(?:all|db)/i)],
      "nats stream|kv|object|consumer rm|del|delete|purge",
      "pulsar-admin|rpk * delete",
      "celery purge",
      "rabbitmqadmin delete|purge",
      ["hdfs|hadoop", hasArgument(/^-(?:rmr?|expunge|format)$/)],
      [
        "mongo|mongosh",
        (call) => listStatements(call).some((text) => DESTRUCTIVE_MONGO_CALL.test(text)),
      ],
      "mongorestore --drop",
      [
        `${DJANGO}|${RAILS}|artisan shell|runner|tinker`,
        (call) => listStatements(call).some((text) => DESTRUCTIVE_ORM_CALL.test(text)),
      ],
      ["nc", ({ stdin }) => /^flush_?all\b/i.test(stdin ?? "")],
      "etcdctl del|rm --prefix|--from-key|--recursive",
      "consul kv delete -recurse",
      "influx bucket|org delete",
      "influx delete",
      "kafka-topics|kafka-topics.sh|kafka-consumer-groups|kafka-consumer-groups.sh --delete|--execute",
      "kafka-delete-records|kafka-delete-records.sh",
      "rabbitmqctl reset|force_reset|purge_queue|delete_*",
      ["curl", deletesIndex],
    ),
    examples: {
      flagged: [
        "dropdb app",
        "redis-cli -n 2 FLUSHDB",
        "mongosh --eval 'db.users.deleteMany({})'",
        "curl -X DELETE localhost:9200/logs",
      ],
      clean: ["redis-cli DEL session:7", "redis-cli GET flushall", "mongosh --eval 'db.a.find()'"],
    },
  },
  {
    id: "database.reset",
    severity: "deny",
    summary: {
      en: "Has a migration tool drop or rebuild the database, losing its data",
      zh: "让迁移工具删除或重建数据库，其中的数据将丢失",
    },
    advice: {
      en: "Apply a new migration instead, or take a dump first",
      zh: "改为执行新的迁移，或先导出备份",
    },
    ...createCallMatcher(
      "prisma migrate reset",
      "prisma db push --force-reset|--accept-data-loss",
      "drizzle-kit drop",
      "drizzle-kit push --force",
      [RAILS, (call) =>
        isOutsideTestEnvironment(call) &&
        hasArgument(
          /^db:(?:drop|reset|purge|truncate_all|migrate:reset|seed:replant)\b/,
        )(call)],
      [`${RAILS} db:schema:load|db:structure:load|db:rollback|db:setup`, targetsProduction],
      [`${RAILS} db:migrate`, hasArgument(/^VERSION=0$/)],
      `${DJANGO} flush|reset_db|reset_schema`,
      `${DJANGO} migrate * zero !--plan|--fake`,
      ["artisan migrate:fresh|migrate:reset|migrate:refresh|db:wipe", isOutsideTestEnvironment],
      "console doctrine:database:drop|doctrine:schema:drop|d:d:d",
      "console doctrine:fixtures:load !--append",
      "alembic downgrade base !--sql",
      "flask db downgrade base",
      "flyway|liquibase clean|dropall|drop-all",
      ["mvn|mvnw|gradle|gradlew", hasArgument(/^(?:flyway:?clean|liquibase:dropAll)$/i)],
      "sequelize|sequelize-cli db:drop|db:migrate:undo:all|db:seed:undo:all",
      "typeorm|typeorm-ts-node-commonjs|mikro-orm schema:drop|schema:fresh|migration:fresh",
      "knex migrate:rollback --all",
      ["mix ecto.drop|ecto.reset", isOutsideTestEnvironment],
      "mix ecto.rollback --all",
      "dotnet ef database drop",
      "dotnet ef database update 0",
      "diesel|sqlx database|db reset|drop",
      "dbmate|migrate drop",
      ["migrate down", ({ args }) => !/^\d+$/.test(args.at(-1)!)],
      ["goose", hasArgument(/^reset$/)],
      "atlas schema clean",
      "supabase|airflow db reset",
      "wp db reset|drop|clean",
      "wp site empty",
      "drush sql-drop|sql:drop",
      [
        "npm|pnpm|yarn|bun|make|just|task",
        (call) =>
          isOutsideTestEnvironment(call) &&
          call.getOperands().slice(0, 2).some((task) => RESET_TASK.test(task)),
      ],
    ),
    examples: {
      flagged: [
        "npx prisma migrate reset --force",
        "bundle exec rails db:drop",
        "python manage.py flush --noinput",
        "php artisan migrate:fresh --seed",
        "npm run db:reset",
      ],
      clean: ["npx prisma migrate dev", "rails db:migrate", "RAILS_ENV=test rails db:reset"],
    },
  },
];
