import postgres from 'postgres';
import type { DatabaseUrl } from './database-url.js';
import { orAfter, timeoutError } from './deadlines.js';
import { driverOptions } from './driver.js';
import { SetupError } from './setup-error.js';
import { type Tls, tlsChoices } from './tls.js';

type Options = postgres.Options<Record<string, postgres.PostgresType>>;

/** What answers at a URL, as the start found it. */
export interface Endpoint {
  pooling: 'none' | 'session' | 'transaction';
  /** Tells one running server, database and login from any other. */
  identity: string;
  /** Gives a driver, which connects when it is first used. `name` is its `application_name`. */
  connect(name: string, options: Options): postgres.Sql;
}

function driverFor(url: DatabaseUrl, ssl: Tls, name: string, options: Options): postgres.Sql {
  const { hosts, parameters, serverSettings } = url;
  const wanted = parameters.target_session_attrs;
  return postgres({
    ...driverOptions,
    host: hosts.map(({ host }) => host),
    port: hosts.map(({ port }) => port),
    database: parameters.dbname,
    user: parameters.user,
    password: parameters.password,
    ssl,
    sslnegotiation: parameters.sslnegotiation as Options['sslnegotiation'],
    channel_binding: parameters.channel_binding as Options['channel_binding'],
    require_auth: parameters.require_auth,
    target_session_attrs: (hosts.length > 1 && wanted !== 'primary'
      ? 'read-write'
      : wanted) as Options['target_session_attrs'],
    connect_timeout: Number(parameters.connect_timeout) || 5,
    cancel_timeout: 1,
    backoff: (attempt) => Math.min(0.05 * 2 ** attempt, 1),
    ...options,
    connection: {
      ...serverSettings,
      ...options.connection,
      application_name: [name, parameters.application_name].filter(Boolean).join(' '),
    },
  });
}

async function askBackend(sql: postgres.Sql) {
  const result = await sql.unsafe<{ pid: number; identity: string }[]>(
    `select pg_backend_pid() as pid, concat_ws('/', extract(epoch from pg_postmaster_start_time()),
      current_database(), session_user) as identity`,
  );
  const [{ pid, identity }] = result as unknown as [(typeof result)[number]];
  // A pooler greets its client with a process id that it has made up.
  return { pid, identity, isPooled: pid !== result.state.pid };
}

/** By session, each of two clients keeps a backend of its own. Uneven turns also expose a round robin. */
async function inspect(one: postgres.Sql, other: postgres.Sql) {
  const { pid, identity, isPooled } = await askBackend(one);
  if (!isPooled) return { pooling: 'none', identity } as const;
  let otherPid: number | undefined;
  for (const sql of [one, other, other, one, other, one, one, other]) {
    const now = (await askBackend(sql)).pid;
    if (sql === other) otherPid ??= now;
    if (otherPid === pid || now !== (sql === one ? pid : otherPid))
      return { pooling: 'transaction', identity } as const;
  }
  return { pooling: 'session', identity } as const;
}

async function probe(url: DatabaseUrl, ssl: Tls, deadlineMs: number): Promise<Endpoint> {
  const connect: Endpoint['connect'] = (name, options) => driverFor(url, ssl, name, options);
  const clients = [connect('pawl-probe', { max: 1 }), connect('pawl-probe', { max: 1 })] as const;
  const late = () => Promise.reject(timeoutError(`no answer within ${deadlineMs} ms`));
  try {
    return { ...(await orAfter(inspect(...clients), deadlineMs, late)), connect };
  } finally {
    await Promise.all(clients.map((sql) => sql.end({ timeout: 1 })));
  }
}

/** A refusal by pg_hba.conf or by a pooler, or a failed handshake. An outage must not turn TLS off. */
const mayDependOnTls = (error: NodeJS.ErrnoException) =>
  error instanceof postgres.PostgresError
    ? error.code === '28000' || (error.code === '08P01' && /SSL|TLS/.test(error.message))
    : /SSL|TLS|CERT|SIGNATURE/.test(error.code ?? '');

function reasonOf({ code, message }: NodeJS.ErrnoException) {
  // That is how the driver leaves a server that is not of the wanted kind.
  if (code === 'CONNECTION_DESTROYED') return 'none of its hosts takes writes';
  const isUntrusted = /SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)/.test(code ?? '');
  return isUntrusted ? `${message} (name its authority with sslrootcert)` : message || code;
}

/** Connects once, to learn whether to use TLS and whether a pooler is in between. */
export async function findEndpoint(url: DatabaseUrl, deadlineMs: number): Promise<Endpoint> {
  const errors: NodeJS.ErrnoException[] = [];
  for (const ssl of tlsChoices(url)) {
    try {
      return await probe(url, ssl, deadlineMs);
    } catch (error) {
      errors.push(error as Error);
      if (!mayDependOnTls(error as Error)) break;
    }
  }
  const reasons = [...new Set(errors.map(reasonOf))].join('; ');
  throw new SetupError(`The database at ${url.setting} cannot be used: ${reasons}`, {
    cause: errors[0],
  });
}
