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
const authMethods = 'password|md5|gss|sspi|scram-sha-256|none';
const requireAuthPattern = new RegExp(`^(!?)(${authMethods})(,\\1(${authMethods}))*$`);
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
    'pgbouncer connection_limit pool_timeout socket_timeout statement_cache_size sslaccept', // Prisma
    'prepareThreshold reWriteBatchedInserts tcpKeepAlive loadBalanceHosts socketTimeout', // JDBC
    'uselibpqcompat supa workaround', // node-postgres, Supabase
  ].flatMap((names) => names.split(' ')),
);

const schemaNames = new Set(['schema', 'currentSchema', 'search_path']);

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
};
/** Other clients' values, by the name that they are written under. */
const valueSynonyms: Record<string, string> = {
  'ssl=true': 'verify-full',
  'ssl=1': 'verify-full',
  'ssl=false': 'disable',
  'ssl=0': 'disable',
  'sslmode=no-verify': 'require',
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

/** Refuses what Pawl cannot do as it is asked. */
function checkParameter(name: string, value: string, refuse: Refuse) {
  if (Object.hasOwn(unsupported, name))
    throw refuse(`has the parameter ${name}, which Pawl does not support. ${unsupported[name]}`);
  const schema = schemaNames.has(name)
    ? value
    : name === 'options' && /search[_-]path=(\S*)/.exec(value)?.[1];
  if (schema && !/^"?public"?$/.test(schema))
    throw refuse(`chooses a schema with ${name}, but Pawl's search path is always public.`);
}

function readQuery(query: string, refuse: Refuse) {
  const parameters: DatabaseUrl['parameters'] = {};
  const serverSettings: DatabaseUrl['serverSettings'] = {};
  for (const pair of query.split('&').filter(Boolean)) {
    const [, name, raw = ''] = /^([\w.]+)=(.*)$/s.exec(pair) ?? [];
    if (!name) throw refuse(`has a parameter that is not name=value. ${encodeAdvice}`);
    const isKeyword = Object.hasOwn(keywords, name);
    // It may be the end of a password, which no message may quote.
    if (!isKeyword && raw.includes('@')) throw refuse(`has an @ after its host. ${encodeAdvice}`);
    // Only `options` has spaces, which some tools write as `+`.
    const value =
      valueSynonyms[pair] ?? decode(name === 'options' ? raw.replaceAll('+', ' ') : raw);
    checkParameter(name, value, refuse);

    if (isKeyword) parameters[name as Keyword] = value;
    else if (Object.hasOwn(synonyms, name)) parameters[synonyms[name] as Keyword] ??= value;
    else if (!ignored.has(name) && !schemaNames.has(name)) serverSettings[name] = value;
  }
  // Prisma's way to ask for verification, beside any sslmode.
  if (/(^|&)sslaccept=strict(&|$)/.test(query) && parameters.sslmode !== 'disable')
    parameters.sslmode = 'verify-full';
  return { parameters, serverSettings };
}

/** Turns `a:1,[::1]:2` into the lists that the keywords `host` and `port` take. */
function splitHosts(text: string) {
  const items = text.split(',').map((item) => hostPattern.exec(item)?.groups ?? {});
  const listOf = (values: string[]) => (values.some(Boolean) ? values.join(',') : '');
  return {
    host: listOf(items.map(({ bracketed, host = '' }) => bracketed ?? host)),
    port: listOf(items.map(({ port = '' }) => port)),
  };
}

function hostsOf({ host = '', port = '' }: DatabaseUrl['parameters'], refuse: Refuse) {
  const [hosts, ports] = [host.split(','), port.split(',')];
  if (ports.length > 1 && ports.length !== hosts.length)
    throw refuse('needs one port, or one for each host.');
  return hosts.map((name, index) => {
    const written = (ports[index] ?? ports[0]) || '5432';
    if (!/^\d+$/.test(written) || Number(written) < 1 || Number(written) > 65_535)
      throw refuse(`has a port that is not a number from 1 to 65535. ${encodeAdvice}`);
    return { host: name || 'localhost', port: Number(written) };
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
  const written: Record<string, string | undefined> = {
    ...parts,
    ...splitHosts(parts.hosts ?? ''),
  };
  for (const name of Object.keys(keywords) as Keyword[]) {
    const [variable, values]: [string?, string[]?] = keywords[name];
    const value =
      parameters[name] || decode(written[name] ?? '') || (variable && env[variable]) || undefined;
    parameters[name] = value;
    if (value && values && !values.includes(value))
      throw refuse(`needs ${name} to be one of ${values.join(', ')}.`);
  }
  if (!/^\d+$/.test(parameters.connect_timeout ?? '0'))
    throw refuse('needs connect_timeout to be a whole number of seconds.');
  if (!requireAuthPattern.test(parameters.require_auth ?? 'none'))
    throw refuse(`needs require_auth to list some of ${authMethods}, all with or without a !.`);
  return { setting, hosts: hostsOf(parameters, refuse), parameters, serverSettings };
}
