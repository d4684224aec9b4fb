import type { OfflineClient } from '../../offline/index.js';
import { useStatus } from '../index.js';
import { Time } from './time.js';

export function Summary({ client }: { client: Pick<OfflineClient, 'subscribe' | 'status'> }) {
  const status = useStatus(client);
  const { state, lockReason, identity, locksAt, pending, drained, unfilled } = status;
  const facts = {
    State: lockReason ? `${state} (${lockReason})` : state,
    Leader: identity && (status.leader ? 'This tab' : 'Another tab'),
    'Locks without a sync': locksAt && <Time at={locksAt} />,
    'Device id': identity && <code>{identity.deviceId}</code>,
    Drain: drained > 0 && `${drained} of ${drained + pending} writes`,
    Fill: unfilled > 0 && `${status.fetchedRows} rows fetched, ${unfilled} replicas to go`,
    'Last problem': status.problem?.detail,
    Storage: status.storageError?.message,
  };
  return (
    <dl>
      {Object.entries(facts).map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
