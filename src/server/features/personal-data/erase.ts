import { notFound, violation } from '../../../protocol/index.js';
import { arrayOf, rowsOf } from '../../db/database.js';
import { RecordSet } from '../../engine/follow-references.js';
import { type Rewriting, rewrite } from '../../engine/rewrite.js';
import type { KindModel } from '../../model/kind-model.js';
import { credentials, devices, type User, users } from '../identity/kinds.js';
import { forgetAttemptsAt } from '../identity/throttle.js';
import { checkRank } from '../identity/users.js';
import {
  deletedReferrers,
  deleteTrails,
  dropReviewedBodies,
  noteInTrail,
} from './forget-history.js';
import { readIdentifiers } from './identifiers.js';
import { inRemoval, lockRecord, type Report, type Request, removeAll } from './removal.js';

async function lockOwn({ tx }: Rewriting, { table }: KindModel, userId: string): Promise<string[]> {
  const text = `select id from ${table.sql} where user_id = $1::uuid for update`;
  return (await rowsOf<[string]>(tx, { text, values: [userId] })).flat();
}

/** Only a device knows what it has queued. It has handed in once it has pushed since the disabling, and reported no more. */
async function checkHandedIn({ tx }: Rewriting, deviceIds: string[]): Promise<void> {
  const rows = await rowsOf<[string]>(tx, {
    text: `select id from pawl.devices where id = any($1::uuid[]) and revoked_at is null
      and (handed_in_bytes is not null and last_backlog = 0) is not true order by ordinal`,
    values: [arrayOf(deviceIds)],
  });
  if (rows.length === 0) return;
  throw violation(
    'devices_not_handed_in',
    `These devices of the user may hold unsent writes, such as sales: ${rows.slice(0, 20).join(', ')}. ` +
      'Let each connect and hand them in. If it is idle, lost or has nothing left, revoke it with ' +
      'POST /devices/{id}/revoke, which gives up whatever it holds. Then erase the user.',
  );
}

/** A device keeps its row and its token, by which it learns that it must wipe. */
async function eraseAccess(rewriting: Rewriting, userId: string, deviceIds: string[]) {
  const { tx, now, cause } = rewriting;
  await rewrite(rewriting, devices.model, deviceIds, (device) => ({
    ...device,
    name: 'Erased',
    vaultKey: null,
    revokedAt: device.revokedAt ?? now,
  }));
  const tokenIds = await lockOwn(rewriting, credentials.model, userId);
  await rewrite(rewriting, credentials.model, tokenIds, (token) =>
    token.type === 'device' ? token : null,
  );
  const ended = await deletedReferrers(tx, cause.input.actor.tenantId, {
    from: credentials.model,
    key: 'userId',
    ids: [userId],
  });
  await tx.batch([
    ...deleteTrails(
      new RecordSet([
        [devices.model, new Set(deviceIds)],
        [credentials.model, new Set([...tokenIds, ...ended])],
      ]),
    ),
    ...['outcomes', 'refused_creates', 'spends'].map((table) => ({
      text: `delete from pawl.${table} where device_id = any($1::uuid[])`,
      values: [arrayOf(deviceIds)],
    })),
  ]);
}

/** Removes all that identifies a user, and what references to users take along. Their id stays, and names nobody. */
export function eraseUser(request: Request, id: string): Promise<Report> {
  const { actor } = request;
  const kind = users.model;
  return inRemoval(request, 'eraseUser', async (rewriting) => {
    const user = (await lockRecord(rewriting, kind, id, actor)) as User | undefined;
    if (!user) throw notFound();
    const caller = await lockRecord(rewriting, kind, actor.userId, actor, 'read');
    if (caller) checkRank(caller as User, [user.role]);
    // So no write of theirs is under way, and nobody is erased by one mistaken call.
    if (!user.disabled)
      throw violation('user_enabled', 'Disable the user first. An erasure cannot be undone.');

    const identifiers = await readIdentifiers(rewriting.tx, kind, id, user);
    const deviceIds = await lockOwn(rewriting, devices.model, id);
    await checkHandedIn(rewriting, deviceIds);
    const report = await removeAll(request, rewriting, {
      person: { id, ids: [id, ...deviceIds], identifiers },
      reach: 'tenant',
      gone: new RecordSet([[kind, new Set([id])]]),
      async remove() {
        await eraseAccess(rewriting, id, deviceIds);
        await dropReviewedBodies(rewriting, deviceIds);
        const erased = {
          email: null,
          name: null,
          passwordHash: null,
          roleIssuedAt: null,
          role: 'member',
        };
        await rewrite(rewriting, kind, [id], () => ({
          ...user,
          ...erased,
          erasedAt: user.erasedAt ?? rewriting.now,
        }));
      },
      note: noteInTrail({ ...request, operation: 'eraseUser', kind, id }),
    });
    await rewriting.tx.batch([forgetAttemptsAt([id, ...identifiers.map(({ text }) => text)])]);
    return report;
  });
}
