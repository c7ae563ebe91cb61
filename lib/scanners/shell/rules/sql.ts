const STRING_OR_COMMENT =
  /'[^']*'|"[^";]*;[^"]*"(?=\s*(?:[;,)]|$))|--(?:\s[^\n]*|$)|\/\*[^*]*\*\//g;

/** The WHERE clause of a subquery does not restrict the enclosing statement. */
const SUBQUERY = /\(\s*select\b[^()]*\)/g;

const DROP_STATEMENT =
  /^(?:drop\s+(?:table|database|schema|measurement|series|keyspace|user|role|owned|tablespace|collection|materialized\s+view|sequence|extension)\b|drop\b.*\bcascade$|truncate\s+\S|alter\s+table\b.*\bdrop\s+(?!constraint|index|default|not\s|foreign|primary|key|check)|reset\s+master|purge\s+binary)/s;
const ROW_MUTATION =
  /^(?:delete\s+from\s+\S|delete\s+\S+$|update\s+(?:only\s+)?\S+(?:\s+\w+)?\s+set\s)/;
const ALWAYS_TRUE = /\bwhere\s+(?:1\s*=\s*1|true|1|id\s*>\s*0|id\s+is\s+not\s+null)$/;

const TARGET =
  /^(?:drop\s+(?:table|database|schema)|truncate(?:\s+table)?|delete\s+from)\s+(?:if\s+exists\s+)?(\w+)$/;

/** Returns true if `name` denotes a temporary or test table or database. */
export function isTemporaryName(name: string): boolean {
  return /^(?:te?mp|scratch)_|_(?:te?mp|test)$/.test(name);
}

/**
 * Returns true if `sql` drops or empties something, or changes every row. Strings and comments are
 * ignored.
 */
export function isDestructiveSql(sql: string): boolean {
  const statements = sql.toLowerCase().replace(STRING_OR_COMMENT, " ").replace(SUBQUERY, " value ")
    .split(
      /;|^\\.*$|^go$/m,
    )
    .map((statement) => statement.trim());
  if (statements.includes("rollback") && !statements.includes("commit")) return false;
  const temporary = new Set(
    statements.map((statement) => /^create\s+temp\w*\s+table\s+(\w+)/.exec(statement)?.[1]),
  );
  const isTemporary = (name?: string) =>
    name !== undefined && (temporary.has(name) || isTemporaryName(name));
  return statements.filter((statement) => !isTemporary(TARGET.exec(statement)?.[1])).some((
    statement,
  ) =>
    DROP_STATEMENT.test(statement) || /^match\s*\(\w+\)\s*detach\s+delete/.test(statement) ||
    (ROW_MUTATION.test(statement) &&
      (!/\b(?:where|limit)\b/.test(statement) || ALWAYS_TRUE.test(statement)))
  );
}
