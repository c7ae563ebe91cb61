const SECRET_WORD =
  /(?:password|passwd|passphrase|secret|token|credential|(?:api|access|private|secret|master|auth|encryption|license)key)s?$|^(?:pass|pw|pat|psk|creds?|jwt|bearer|cookie|mnemonic|authorization)$/;
/** Words that are a secret only as the last word of a longer name, as in `MYSQL_PWD`. */
const SECRET_SUFFIX = /^(?:key|pwd|auth|salt|pin)$/;
/** A last word that makes the name describe a secret instead of holding it. */
const METADATA_SUFFIX =
  /^(?:ids?|names?|path|file|dir|url|uri|endpoint|arn|type|count|length|len|size|limit|usage|ttl|expiry|expires|at|enabled|required|helper|policy|header|prefix|ref|version|rate)$/;
const NON_SECRET_QUALIFIER =
  /^(?:page|next|cursor|continuation|cache|public|publishable|pub|project|issue|sort|primary|foreign|partition|object|s3|max|num|total|input|output|prompt|completion|has|is|use)$/;
const CONNECTION_STRING =
  /(?:^|_)(?:(?:database|db|redis|mongo(?:db)?|postgres(?:ql)?|mysql|amqp|broker|webhook)_ur[il]|dsn|connection_string)$/;

function splitWords(name: string): string[] {
  return name.replace(/([a-z\d])([A-Z])/g, "$1_$2").toLowerCase().match(/[a-z][a-z\d]*/g) ?? [];
}

/** Returns true if the variable, field or column called `name` is expected to hold a secret. */
export function hasSecretName(name: string): boolean {
  const words = splitWords(name);
  const lastWord = words.at(-1) ?? "";
  if (CONNECTION_STRING.test(words.join("_"))) return true;
  if (METADATA_SUFFIX.test(lastWord)) return false;
  return words.some((word, index) => {
    const isSuffix = index > 0 && index === words.length - 1 && SECRET_SUFFIX.test(word);
    return (isSuffix || SECRET_WORD.test(word.replace(/\d{1,3}$/, ""))) &&
      !NON_SECRET_QUALIFIER.test(words[index - 1] ?? "");
  });
}

/** Returns the first secret name in `text`, except `pass`, which there is usually a test result. */
export function findSecretName(text: string): string | undefined {
  return text.match(/[\w-]+/g)?.find((word) => !/^pass$/i.test(word) && hasSecretName(word));
}
