const SECRET_WORD =
  /^(?:\w*(?:TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|(?:API|ACCESS|SECRET|PRIVATE|SIGNING|ENCRYPTION|MASTER|LICENSE)KEY)|KEY|SECRETS|(?:SSH|DB)?PASS|PWD?|PAT|O?AUTH|AUTHORIZATION|CREDENTIALS?|CREDS|COOKIE|DSN|JWT|BEARER|WEBHOOK|SALT)$/;
const SECRET_NAME =
  /^(?:BW_SESSION|OP_SESSION_\w+|\w*CONNECTION_?STRINGS?\w*|\w*CUSTOM_HEADERS|OTEL_\w+_HEADERS|\w*(?:DATABASE|DB|POSTGRES(?:QL)?|MYSQL|MONGO(?:DB)?|REDIS|AMQP)_UR[LI])$/;
/** These say where a secret is, or are meant to be seen. */
const HARMLESS_NAME =
  /^(?:PWD|SSH_AUTH_SOCK|GIT_CONFIG_KEY_\d+|\w*(?:PUBLIC|PUBLISHABLE)\w*|\w+_(?:FILE|PATH|DIR|HOME)|\w*AUTH_URL|(?:SORT|CACHE|PRIMARY|PARTITION)_KEY)$/;

/** Whether a variable, an option or a field seems to hold a secret, going by its name. */
export function soundsSecret(name: string, value: string): boolean {
  const upper = name.toUpperCase();
  if (HARMLESS_NAME.test(upper) || /^(?:\d{0,2}|true|false|yes|no|on|off|none)$/i.test(value))
    return false;
  return SECRET_NAME.test(upper) || upper.split(/[^A-Z\d]+/).some((word) => SECRET_WORD.test(word));
}
