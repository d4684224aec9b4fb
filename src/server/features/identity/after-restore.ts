import type { Queries } from '../../db/database.js';

export type EndedAccess = Record<'sessions' | 'deviceTokens' | 'apiKeys', number>;

const live = '(expires_at is null or expires_at > now())';

/** A restore brings back credentials that were ended since its backup, and nothing says which. So all end. */
export async function endAllAccess(tx: Queries): Promise<EndedAccess> {
  const counts = await tx.batch(
    [
      `delete from pawl.credentials where type = 'session' and ${live}`,
      // A device's token stays known, so that its holder can still be told of a revoke.
      `update pawl.credentials set expires_at = now() where type = 'device' and ${live}`,
      `update pawl.credentials set suspended_at = now() where type = 'api_key' and suspended_at is null and ${live}`,
    ].map((change) => ({
      text: `with ended as (${change} returning id) select count(*)::int from ended`,
      once: true,
    })),
  );
  const [sessions = 0, deviceTokens = 0, apiKeys = 0] = counts.flat(2) as number[];
  return { sessions, deviceTokens, apiKeys };
}

export const describeEndedAccess = ({ sessions, deviceTokens, apiKeys }: EndedAccess) =>
  `Sessions ended: ${sessions}. Device tokens ended: ${deviceTokens}. API keys suspended: ${apiKeys}.`;
