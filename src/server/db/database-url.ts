import { SetupError } from './setup-error.js';

/** A connection URL taken apart, with every parameter under libpq's name for it. */
export interface DatabaseUrl {
  /** The setting that it came from. Messages name this, and never quote the URL. */
  setting: string;
  hosts: { host: string; port: number }[];
  parameters: Partial<Record<Keyword, string>>;
  /** The parameters that no client defines. The server gets them, and refuses an unknown one by name. */
  serverSettings: Record<string, string>;
}

const sslModes = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
const tlsVersions = ['TLSv1', 'TLSv1.1', 'TLSv1.2', 'TLSv1.3'];

/** libpq's keywords that Pawl follows: the variable that stands in for each, and its values if few. */
const keywords = {
  host: ['PGHOST'],
  port: ['PGPORT'],
  dbname: ['PGDATABASE'],
  user: ['PGUSER'],
  password: ['PGPASSWORD'],
  application_name: ['PGAPPNAME'],
  connect_timeout: ['PGCONNECT_TIMEOUT'],
  sslmode: ['PGSSLMODE', sslModes],
  sslrootcert: ['PGSSLROOTCERT'],
  sslcrl: ['PGSSLCRL'],
  sslcert: ['PGSSLCERT'],
  sslkey: ['PGSSLKEY'],
  sslpassword: [],
  sslnegotiation: ['PGSSLNEGOTIATION', ['postgres', 'direct']],
  ssl_min_protocol_version: ['PGSSLMINPROTOCOLVERSION', tlsVersions],
  ssl_max_protocol_version: ['PGSSLMAXPROTOCOLVERSION', tlsVersions],
  channel_binding: ['PGCHANNELBINDING', ['disable', 'prefer', 'require']],
  require_auth: ['PGREQUIREAUTH'],
  target_session_attrs: ['PGTARGETSESSIONATTRS', ['any', 'read-write', 'primary']],
  gssencmode: ['PGGSSENCMODE', ['disable', 'prefer']],
} satisfies Record<string, [variable?: string, values?: string[]]>;
type Keyword = keyof typeof keywords;

/** They tune another client's pool, caches or sockets, or only label the URL. */
const ignored = new Set(
  [
    'keepalives keepalives_idle keepalives_interval keepalives_count tcp_user_timeout', // libpq
    'fallback_application_name load_balance_hosts sslcompression sslsni client_encoding',
    'pgbouncer connection_limit pool_timeout socket_timeout statement_cache_size', // Prisma
    'prepareThreshold reWriteBatchedInserts tcpKeepAlive loadBalanceHosts socketTimeout', // JDBC
    'uselibpqcompat supa workaround', // node-postgres, Supabase
  ].flatMap((names) => names.split(' ')),
);

/** Without these Pawl would connect elsewhere, or less safely, than their author meant. */
const unsupported: Record<string, string> = {
  hostaddr: 'Use host.',
  service: 'Write the host, the database and the user in the URL.',
  passfile: 'Set PGPASSFILE.',
  replication: 'Remove it.',
  requiressl: 'Use sslmode.',
  sslcrldir: 'Use sslcrl.',
  sslfactory: 'Use sslmode and sslrootcert.',
  sslidentity: 'Use sslcert and sslkey, with PEM files.',
};

/** Other clients' names for libpq's keywords. */
const synonyms: Record<string, Keyword> = {
  ApplicationName: 'application_name',
  connectTimeout: 'connect_timeout',
  channelBinding: 'channel_binding',
  targetServerType: 'target_session_attrs',
  ssl: 'sslmode',
  sslaccept: 'sslmode',
};
/** Other clients' values, by the name that they are written under. */
const valueSynonyms: Record<string, string> = {
  'ssl=true': 'verify-full',
  'ssl=1': 'verify-full',
  'ssl=false': 'disable',
  'ssl=0': 'disable',
  'sslmode=no-verify': 'require',
  'sslaccept=strict': 'verify-full',
  'sslaccept=accept_invalid_certs': 'prefer',
  'targetServerType=master': 'primary',
};

/** A stray `%` stands for itself, as in a password that was pasted in. */
function decode(text: string) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

// `URL` cannot read several hosts, or an empty one. As in libpq, a password may hold `?` and `#`.
const urlPattern =
  /^(?:jdbc:)?postgres(?:ql)?(?:\+\w+)?:\/\/(?:(?<user>[^:/]*)(?::(?<password>[^/]*))?@)?(?<hosts>[^/?]*)(?:\/(?<dbname>[^?]*))?(?:\?(?<query>.*))?$/is;
const hostPattern = /^(?:\[(?<bracketed>[^\]]+)\]|(?<host>[^:]*))(?::(?<port>.*))?$/;

type Refuse = (reason: string) => SetupError;
const encodeAdvice = 'In a user, password or database name, write / as %2F and @ as %40.';

function readQuery(query: string, refuse: Refuse) {
  const parameters: DatabaseUrl['parameters'] = {};
  const serverSettings: DatabaseUrl['serverSettings'] = {};
  const pairs = query.split('&').filter(Boolean);
  for (const [written = '', ...rest] of pairs.map((pair) => pair.split('='))) {
    const name = decode(written);
    // Only `options` has spaces, which some tools write as `+`.
    const raw = name === 'options' ? rest.join('=').replaceAll('+', ' ') : rest.join('=');
    const value = valueSynonyms[`${name}=${raw}`] ?? decode(raw);
    const schema = /^(schema|currentSchema|search_path)$/.test(name)
      ? value
      : name === 'options' && /search[_-]path=(\S*)/.exec(value)?.[1];
    if (!/^[\w.]+$/.test(name) || rest.length === 0)
      throw refuse(`has a parameter that is not name=value. ${encodeAdvice}`);
    if (Object.hasOwn(unsupported, name))
      throw refuse(`has the parameter ${name}, which Pawl does not support. ${unsupported[name]}`);
    if (schema && !/^"?public"?$/.test(schema))
      throw refuse(`chooses a schema with ${name}, but Pawl's search path is always public.`);

    if (Object.hasOwn(keywords, name)) parameters[name as Keyword] = value;
    else if (name === 'sslaccept' && value === 'prefer') continue;
    else if (name === 'sslaccept') parameters.sslmode = value;
    else if (Object.hasOwn(synonyms, name)) parameters[synonyms[name] as Keyword] ??= value;
    else if (raw.includes('@')) throw refuse(`has an @ after its host. ${encodeAdvice}`);
    else if (name === 'options' || (schema === false && !ignored.has(name)))
      serverSettings[name] = value;
  }
  return { parameters, serverSettings };
}

function readHosts(list: string, defaultPorts: string, refuse: Refuse) {
  const ports = defaultPorts.split(',');
  return list.split(',').map((item, index) => {
    const parts = hostPattern.exec(item)?.groups;
    const { bracketed, host } = /^[\da-f]*:[\da-f:]*:/i.test(item) ? { host: item } : (parts ?? {});
    const written = (host !== item && parts?.port) || ports[index] || ports[0] || '5432';
    const port = /^\d+$/.test(written) ? Number(written) : 0;
    if (port < 1 || port > 65_535)
      throw refuse(`has a port that is not a number from 1 to 65535. ${encodeAdvice}`);
    return { host: decode(bracketed ?? (host || 'localhost')), port };
  });
}

/** Reads a URL as libpq does, and also as providers and other tools write it. */
export function parseDatabaseUrl(
  setting: string,
  text: string,
  env: Readonly<Record<string, string | undefined>> = process.env,
): DatabaseUrl {
  const refuse: Refuse = (reason) => new SetupError(`${setting} ${reason}`);
  // `docker run --env-file` keeps the quotes of a .env file.
  const parts = urlPattern.exec(text.replace(/^(["'])(.*)\1$/s, '$2'))?.groups;
  if (!parts) throw refuse('must be a postgres:// URL.');
  if (parts.dbname?.includes('@')) throw refuse(`has an @ after its host. ${encodeAdvice}`);

  const { parameters, serverSettings } = readQuery(parts.query ?? '', refuse);
  const hostList = parameters.host ?? parts.hosts ?? '';
  for (const name of ['user', 'password', 'dbname'] as const)
    parameters[name] ||= decode(parts[name] ?? '');
  for (const name of Object.keys(keywords) as Keyword[]) {
    const [variable, values]: [string?, string[]?] = keywords[name];
    const value = parameters[name] || (variable && env[variable]) || undefined;
    parameters[name] = value;
    if (value && values && !values.includes(value))
      throw refuse(`needs ${name} to be one of ${values.join(', ')}.`);
  }
  if (!/^\d+$/.test(parameters.connect_timeout ?? '0'))
    throw refuse('needs connect_timeout to be a whole number of seconds.');

  // In `postgres://:6432/pawl` and `postgres://db:6432?host=/run`, the port outlives the host.
  const port = /^[^,]*:(\d+)$/.exec(parts.hosts ?? '')?.[1];
  const hasHost = !/^(:\d+)?$/.test(hostList);
  const hosts = readHosts(
    hasHost ? hostList : (parameters.host ?? ''),
    port ?? parameters.port ?? '',
    refuse,
  );
  return { setting, hosts, parameters, serverSettings };
}
