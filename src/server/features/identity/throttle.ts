import { hash } from 'node:crypto';
import { refusal } from '../../../protocol/index.js';
import { arrayOf, type Database, rowsOf, type Statement } from '../../db/database.js';

/** The most attempts per key in 15 minutes. */
export type Allowances = Readonly<Record<string, number>>;

const keyOf = (name: string) => hash('sha256', name, 'base64url');

/**
 * Counts an attempt before it is made, so that parallel guesses cannot outrun the count, and in the
 * database, so that it holds across servers. Gives the function that takes it back.
 */
export async function countAttempt(
  db: Database,
  allowances: Allowances,
): Promise<() => Promise<unknown>> {
  const limits = new Map(Object.entries(allowances).map(([name, most]) => [keyOf(name), most]));
  // Sorted, and one statement each: two sign-ins then lock their rows in the same order.
  const keys = [...limits.keys()].sort();
  const counts = await db.batch(
    keys.map((key) => ({
      text: `insert into pawl.attempts as old values ($1, 1, now() + interval '15 minutes')
        on conflict (key) do update set
          count = case when old.ends_at > now() then old.count + 1 else 1 end,
          ends_at = case when old.ends_at > now() then old.ends_at else excluded.ends_at end
        returning key, count, ceil(extract(epoch from ends_at - now()))::int`,
      values: [key],
    })),
  );
  const text = 'update pawl.attempts set count = count - 1 where key = $1 and count > 0';
  const refund = () => rowsOf(db, ...keys.map((key) => ({ text, values: [key] })));
  const spent = (counts.flat() as [string, number, number][]).filter(
    ([key, count]) => count > (limits.get(key) ?? 0),
  );
  if (spent.length === 0) return refund;
  // A refused attempt tests no password, so it must not use up the allowance of other addresses.
  await refund();
  const retryAfterSeconds = Math.max(1, ...spent.map(([, , seconds]) => seconds));
  throw refusal('rate_limited', `Too many attempts. Try again in ${retryAfterSeconds} s.`, {
    retryAfterSeconds,
  });
}

/** One address gets few guesses at an account; the account's own limit is higher, so that a stranger cannot lock it easily. */
export const passwordAllowances = (account: string, address: string): Allowances => ({
  [`account ${account} from ${address}`]: 10,
  [`account ${account}`]: 100,
  [`address ${address}`]: 200,
});

/** The counts by address cannot be found from an account. They go once they have run out. */
export const forgetAttemptsAt = (accounts: readonly string[]): Statement => ({
  text: 'delete from pawl.attempts where key = any($1::text[]) or ends_at <= now()',
  values: [arrayOf(accounts.map((account) => keyOf(`account ${account}`)))],
});

export const forgiveAttempts = (db: Database) => db.batch([{ text: 'delete from pawl.attempts' }]);
