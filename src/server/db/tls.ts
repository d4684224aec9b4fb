import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions, SecureVersion } from 'node:tls';
import type { DatabaseUrl } from './database-url.js';
import { SetupError } from './setup-error.js';

/** The driver's `ssl` option. With `prefer` it goes on without TLS if the server offers none. */
export type Tls = false | 'prefer' | ConnectionOptions;

const defaultFiles = {
  sslrootcert: 'root.crt',
  sslcrl: 'root.crl',
  sslcert: 'postgresql.crt',
  sslkey: 'postgresql.key',
};

function readPem({ setting, parameters }: DatabaseUrl, name: keyof typeof defaultFiles) {
  const path = parameters[name] ?? join(homedir(), '.postgresql', defaultFiles[name]);
  if (!parameters[name] && !existsSync(path)) return undefined;
  try {
    return readFileSync(path);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw new SetupError(`The ${name} of ${setting}, ${path}, cannot be read (${code}).`);
  }
}

/** The ways to connect that libpq's `sslmode` allows, in the order in which it tries them. */
export function tlsChoices(url: DatabaseUrl): Tls[] {
  const { setting, parameters, hosts } = url;
  const trustsSystem = parameters.sslrootcert === 'system';
  const mode = parameters.sslmode ?? (trustsSystem ? 'verify-full' : 'prefer');
  if (mode === 'disable' || hosts[0]?.host.startsWith('/')) return [false];
  if (trustsSystem && mode !== 'verify-full')
    throw new SetupError(`${setting} has sslrootcert=system, which needs sslmode=verify-full.`);
  if (parameters.sslnegotiation === 'direct' && (mode === 'allow' || mode === 'prefer'))
    throw new SetupError(`${setting} has sslnegotiation=direct, which needs sslmode=require.`);

  const ca = trustsSystem ? undefined : readPem(url, 'sslrootcert');
  const cert = readPem(url, 'sslcert');
  const key = cert && readPem(url, 'sslkey');
  if (cert && !key) {
    throw new SetupError(
      `${setting} has sslcert without sslkey. If that is the server's certificate, as in a URL for Prisma, name it with sslrootcert.`,
    );
  }
  const options: ConnectionOptions = {
    ca,
    cert,
    key,
    crl: ca && readPem(url, 'sslcrl'),
    passphrase: parameters.sslpassword,
    minVersion: parameters.ssl_min_protocol_version as SecureVersion | undefined,
    maxVersion: parameters.ssl_max_protocol_version as SecureVersion | undefined,
  };
  const isPlain = Object.values(options).every((value) => value === undefined);
  options.rejectUnauthorized = !!ca || mode.startsWith('verify');
  // Anyone can get a certificate from a public authority, so without `ca` the name is always checked.
  if (ca && mode !== 'verify-full') options.checkServerIdentity = () => undefined;

  if (mode === 'allow') return [false, options];
  return mode === 'prefer' ? [isPlain ? 'prefer' : options, false] : [options];
}
