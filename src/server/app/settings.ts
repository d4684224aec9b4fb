import { parseDatabaseUrl } from '../db/database-url.js';
import type { DatabaseSettings } from '../db/open.js';
import { SetupError } from '../db/setup-error.js';
import type { PushSettings } from '../features/push/push.js';
import type { GateSettings } from '../http/gate.js';
import type { ShutdownSettings } from '../http/shutdown.js';
import type { LogSettings } from '../model/logging.js';

export interface Settings
  extends DatabaseSettings,
    GateSettings,
    LogSettings,
    PushSettings,
    ShutdownSettings {
  host: string;
  port: number;
  signup: 'open' | 'closed';
  /** Without it there is no /metrics. */
  metricsToken: string | undefined;
  corsOrigins: string[];
  mcp: boolean;
  /** The addresses of the proxies whose `X-Forwarded-For` is believed. */
  trustedProxies: string[];
  ownerEmail: string;
  logLevel: string;
}

export type Environment = Readonly<Record<string, string | undefined>>;

/** Reads environment variables, and refuses a bad value by name. An empty one counts as unset. */
export function environmentReader(env: Environment) {
  const text = (name: string) => env[name]?.trim() || undefined;
  function checked<T>(
    name: string,
    fallback: T,
    expected: string,
    parse: (value: string) => T | undefined,
  ): T {
    const value = text(name);
    const parsed = value === undefined ? fallback : parse(value);
    if (value === undefined || parsed !== undefined) return parsed as T;
    throw new SetupError(`${name} must be ${expected}.`);
  }
  return {
    text,
    checked,
    oneOf: <const T extends string>(name: string, options: readonly [T, ...T[]]) =>
      checked(name, options[0], `one of ${options.join(', ')}`, (value) =>
        options.find((option) => option === value),
      ),
    whole: (name: string, fallback: number, [least, most]: readonly [number, number]) =>
      checked(name, fallback, `a whole number from ${least} to ${most}`, (value) =>
        /^\d+$/.test(value) && Number(value) >= least && Number(value) <= most
          ? Number(value)
          : undefined,
      ),
    list: (name: string, expected: string, isValid: (item: string) => boolean) =>
      checked<string[]>(name, [], `${expected}, separated by commas`, (value) => {
        const items = value.split(',').map((item) => item.trim());
        return items.every(isValid) ? items : undefined;
      }),
    httpUrl: (name: string) =>
      checked<string | undefined>(name, undefined, 'an http or https URL', (value) =>
        URL.canParse(value) && /^https?:/.test(value) ? value : undefined,
      ),
  };
}

export function readSettings(env: Environment = process.env): Settings {
  const read = environmentReader(env);
  const matching = (pattern: RegExp) => (value: string) =>
    pattern.test(value) ? value : undefined;
  function databaseUrl(name: string) {
    const url = read.text(name);
    if (url) parseDatabaseUrl(name, url, env);
    return url;
  }
  if (read.text('DATABASE_DIRECT_URL') && !read.text('DATABASE_URL'))
    throw new SetupError('DATABASE_DIRECT_URL is set, so DATABASE_URL must be too.');
  return {
    host: read.text('HOST') ?? '127.0.0.1',
    port: read.whole('PORT', 3000, [0, 65_535]),
    databaseUrl: databaseUrl('DATABASE_URL'),
    databaseDirectUrl: databaseUrl('DATABASE_DIRECT_URL'),
    dataDir: read.text('PAWL_DATA_DIR') ?? '.pawl',
    poolSize: read.whole('PAWL_POOL_SIZE', 10, [2, 1000]),
    databaseTimeoutSeconds: read.whole('PAWL_DATABASE_TIMEOUT_SECONDS', 15, [1, 86_400]),
    serviceWaitSeconds: read.whole('PAWL_SERVICE_WAIT_SECONDS', 60, [1, 86_400]),
    signup: read.oneOf('PAWL_SIGNUP', ['closed', 'open']),
    rateLimit: read.oneOf('PAWL_RATE_LIMIT', ['on', 'off']) === 'on',
    requestsPerCredential: read.whole('PAWL_REQUESTS_PER_CREDENTIAL', 20_000, [1, 1e9]),
    requestsPerAddress: read.whole('PAWL_REQUESTS_PER_ADDRESS', 3000, [1, 1e9]),
    streamsPerCredential: read.whole('PAWL_STREAMS_PER_CREDENTIAL', 100, [1, 1e6]),
    mostWaiting: read.whole('PAWL_MAX_WAITING', 4000, [1, 1e6]),
    mostStreams: read.whole('PAWL_MAX_STREAMS', 40_000, [1, 1e7]),
    drainSeconds: read.whole('PAWL_DRAIN_SECONDS', 0, [0, 600]),
    stopSeconds: read.whole('PAWL_STOP_SECONDS', 20, [1, 600]),
    metricsToken: read.checked<string | undefined>(
      'PAWL_METRICS_TOKEN',
      undefined,
      'at least 16 characters, without spaces',
      matching(/^[!-~]{16,}$/),
    ),
    corsOrigins: read.list(
      'PAWL_CORS_ORIGINS',
      'origins such as https://app.example.com',
      (origin) => /^[a-z][a-z+.-]*:\/\/[^/*\s]+$/.test(origin),
    ),
    mcp: read.oneOf('PAWL_MCP', ['on', 'off']) === 'on',
    trustedProxies: read.list(
      'PAWL_TRUSTED_PROXIES',
      'addresses or ranges such as 10.0.0.0/8',
      (range) => /^[\da-f.:]+(\/\d+)?$/i.test(range),
    ),
    ownerEmail: read.checked(
      'PAWL_OWNER_EMAIL',
      'owner@example.com',
      'an email address',
      matching(/^[\w.+-]+@[\w-]+(\.[\w-]+)+$/),
    ),
    logLevel: read.oneOf('PAWL_LOG_LEVEL', ['warn', 'info', 'debug', 'error', 'silent']),
    logErrorText: read.oneOf('PAWL_LOG_ERROR_TEXT', ['off', 'on']) === 'on',
  };
}
