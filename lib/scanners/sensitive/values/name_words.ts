import { createWordSet } from "../patterns.ts";

/** Nouns that name a secret. */
export const SECRET_NOUNS =
  ("password passwd passwort passphrase passcode pass pwd pw psk mima secret secrete token key " +
    "auth authorization bearer login credential cred verifier salt pepper").split(" ");

/** After a secret noun, these words still name the secret, as in `password_value`. */
export const VALUE_SUFFIXES = createWordSet(
  "value val str string text plain plaintext raw base b hex data bytes prod production dev " +
    "staging test live local old new primary secondary backup super secure default confirm " +
    "confirmation v word phrase",
);

/** After a secret noun, these words name an attribute of the secret, as in `password_length`. */
export const ATTRIBUTE_SUFFIXES = createWordSet(
  "id ids name names file filename path dir url uri endpoint arn ref type kind len length " +
    "size count hash hashed digest sha md fingerprint thumbprint checksum field label prompt " +
    "hint title placeholder message msg error regex pattern policy header prefix suffix env var " +
    "param at time timeout expiry expires expiration ttl version algorithm alg method mode " +
    "format address chars charset alphabet uuid guid input class icon encoder encryption " +
    "provider selector sid identifier alias index oid mask usage mgr manager handler verifier " +
    "rule strength level score status state lifetime min max attempts changed updated used",
);

/** Before `pass` or `pwd`, these words name a password instead of an iteration or a directory. */
export const PASSWORD_QUALIFIERS = createWordSet(
  "db database my user admin root smtp mail email ftp ssh sudo become redis sql mysql pg " +
    "postgres mongo ldap bind proxy auth login wifi store keystore key default app api master " +
    "require rabbit rabbitmq mq docker registry",
);

/**
 * Before `password`, `pass` or `secret`, these words name an iteration, a digest, a flag or a
 * resource.
 */
export const NON_PASSWORD_QUALIFIERS = createWordSet(
  "render first second hashed has is no show forgot use ask existing pull tls",
);

/** Before `key`, these words name a credential. */
export const SECRET_KEY_QUALIFIERS = createWordSet(
  "aes des hmac jwt sign encrypt api bot refresh access priv master encryption signing auth " +
    "app account client subscription license licence shared admin service consumer " +
    "application cipher crypto decryption unseal developer",
);

/** Before `key`, these words name a public key or a lookup key. */
export const NON_SECRET_KEY_QUALIFIERS = createWordSet(
  "shard trace limit redis pub public publishable site host cache primary foreign sort " +
    "partition row range hash idempotency idempotence dedup dedupe object s file item lookup " +
    "unique message n translation lock project issue gpg pgp recv verify verifying verification " +
    "socket websocket node map index record cursor commit build asset content group task job " +
    "mon hot tur instrumentation recipient kms registry next start evaluated entity query " +
    "resource",
);

/**
 * Before `token`, these words name a cursor, a lexical token or a value that every page contains.
 */
export const NON_SECRET_TOKEN_QUALIFIERS = createWordSet(
  "next forward backward starting update page paging pagination continuation cursor sync " +
    "resume cancel cancellation idempotency request change lock csrf xsrf csrfmiddleware " +
    "authenticity public key bos eos pad unk mask sep cls start end last prev delta skip",
);

/** Anywhere in a name, these words name an error. */
export const ERROR_WORDS = createWordSet(
  "err error invalid bad wrong missing expired incorrect",
);
