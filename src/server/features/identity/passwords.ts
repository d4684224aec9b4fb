import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { refusal } from '../../../protocol/index.js';
import { Shares } from '../../db/shares.js';

/**
 * One of the settings that OWASP lists for scrypt. Each hash names its own. It takes just over 32 MB,
 * which glibc gives back afterwards; a smaller block would stay with each thread that has used one.
 */
const cost = { N: 2 ** 15, r: 8, p: 3 };
const maxmem = 64 * 1024 * 1024;
/** One tenant, or one address that is signing in, can hash two passwords at a time. */
const hashers = new Shares(3);
const longestWaitMs = 60_000;

async function derive(password: string, salt: string, options: typeof cost, caller: string) {
  const release = await hashers.wait(caller, longestWaitMs);
  if (!release)
    throw refusal('service_unavailable', 'Too many passwords are waiting to be checked.', {
      retryAfterSeconds: 5,
    });
  return new Promise<Buffer>((resolve, reject) => {
    // Keyboards differ in how they compose an accented letter.
    scrypt(password.normalize('NFKC'), salt, 32, { ...options, maxmem }, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  }).finally(release);
}

export async function hashPassword(password: string, tenantId: string): Promise<string> {
  const salt = randomBytes(16).toString('base64url');
  const key = await derive(password, salt, cost, tenantId);
  return ['scrypt', cost.N, cost.r, cost.p, salt, key.toString('base64url')].join('$');
}

/** Takes as long without a hash as with one, so that timing does not tell which emails exist. */
export async function passwordMatches(
  password: string,
  stored: string | null | undefined,
  caller: string,
) {
  const [, N = cost.N, r = cost.r, p = cost.p, salt = '', expected] = stored?.split('$') ?? [];
  const key = await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) }, caller);
  return !!expected && timingSafeEqual(key, Buffer.from(expected, 'base64url'));
}

export const mintPassword = () => randomBytes(15).toString('base64url');
