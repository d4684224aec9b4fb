import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import fastq from 'fastq';

/**
 * One of the settings that OWASP lists for scrypt. Each hash names its own. It takes just over 32 MB,
 * which glibc gives back afterwards; a smaller block would stay with each thread that has used one.
 */
const cost = { N: 2 ** 15, r: 8, p: 3 };
const maxmem = 64 * 1024 * 1024;
const mostAtOnce = 2;

const turns = fastq.promise((work: () => Promise<Buffer>) => work(), mostAtOnce);

function derive(password: string, salt: string, options: typeof cost): Promise<Buffer> {
  const work = () =>
    new Promise<Buffer>((resolve, reject) => {
      // Keyboards differ in how they compose an accented letter.
      scrypt(password.normalize('NFKC'), salt, 32, { ...options, maxmem }, (error, key) =>
        error ? reject(error) : resolve(key),
      );
    });
  return turns.push(work);
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('base64url');
  const key = await derive(password, salt, cost);
  return ['scrypt', cost.N, cost.r, cost.p, salt, key.toString('base64url')].join('$');
}

/** Takes as long without a hash as with one, so that timing does not tell which emails exist. */
export async function passwordMatches(password: string, stored: string | null | undefined) {
  const [, N = cost.N, r = cost.r, p = cost.p, salt = '', expected] = stored?.split('$') ?? [];
  const key = await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return !!expected && timingSafeEqual(key, Buffer.from(expected, 'base64url'));
}

export const mintPassword = () => randomBytes(15).toString('base64url');
