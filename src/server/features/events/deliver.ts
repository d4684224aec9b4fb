import type { RecordEvent } from '../../../protocol/index.js';
import type { Store } from '../../engine/store.js';
import { isRestricted, type KindModel } from '../../model/kind-model.js';
import { findShifts } from './shifts.js';
import type { Change } from './signals.js';
import { type Subscriber, visitEach } from './subscriber.js';
import { lookUpVisibility, type Visibility } from './visibility.js';

function eventOf({
  kind,
  id = '',
  type = 'changed',
  version = 0,
  correlationId = '',
  operation,
}: Change): RecordEvent {
  return { type, version, correlationId, data: { kind, id, operation } };
}

/** Sends one kind's changes to those who may know of them. Gives who has a replica to refresh. */
async function deliverKind(
  store: Store,
  kind: KindModel,
  changes: Change[],
  subscribers: Subscriber[],
) {
  const groups = Map.groupBy(changes, (change) => change.id);
  const concerns = (subscriber: Subscriber) => {
    const { record, replicas } = subscriber;
    if (record) return record.kind === kind ? (groups.get(record.id) ?? []) : [];
    const hears = replicas.includes(kind.name) || (kind.versioned && subscriber.mayBrowse(kind));
    return hears ? changes : [];
  };
  const concerned = subscribers.filter((subscriber) => concerns(subscriber).length > 0);
  let visibilityOf: (want: { id: string; actor: Subscriber['actor'] }) => Visibility = () => 'sees';
  if (isRestricted(kind) && concerned.length > 0) {
    const ids = [...groups.keys()] as string[];
    // Many streams have the same rights, and one of them can ask for all.
    const askers = new Map(concerned.map((one) => [one.rights + one.record?.id, one]));
    const wants = [...askers.values()].flatMap(({ actor, record }) =>
      (record ? [record.id] : ids).map((id) => ({ id, actor })),
    );
    const leftIn = [...new Set(changes.flatMap((change) => change.leftIn ?? []))];
    visibilityOf = await lookUpVisibility(store, kind, wants, leftIn);
  }
  const stale: Subscriber[] = [];
  await visitEach(concerned, (subscriber) => {
    let told = false;
    for (const change of concerns(subscriber)) {
      const visibility = visibilityOf({ id: change.id ?? '', actor: subscriber.actor });
      const lost =
        visibility !== 'sees' && (subscriber.record || (visibility === 'lost' && change.leftIn));
      if (visibility !== 'sees' && !lost) continue;
      told = true;
      // One who can no longer see a record learns nothing more of it, not even its version.
      if (kind.versioned)
        subscriber.send(
          eventOf(
            lost
              ? {
                  kind: kind.name,
                  id: change.id,
                  type: 'gone',
                  correlationId: change.correlationId,
                }
              : change,
          ),
        );
    }
    if (told && subscriber.replicas.includes(kind.name)) stale.push(subscriber);
  });
  return stale;
}

/** Turns one tenant's changes into events for its subscribers in this process. */
export async function deliver(
  store: Store,
  changes: Change[],
  subscribers: Subscriber[],
): Promise<void> {
  // A change to a stream's user, device or credential may end it, before it hears any more.
  const changed = new Set(changes.map((change) => change.id));
  const affected = subscribers.filter(({ actor }) =>
    [actor.userId, actor.deviceId, actor.credentialId].some((id) => id && changed.has(id)),
  );
  await Promise.all(affected.map((subscriber) => subscriber.recheck()));

  const stale = new Map<Subscriber, Set<string>>();
  for (const [subscriber, kinds] of await findShifts(store, changes, subscribers)) {
    if (subscriber.record && kinds.includes(subscriber.record.kind)) await subscriber.recheck();
    for (const { name } of kinds)
      if (subscriber.replicas.includes(name)) stale.getOrInsert(subscriber, new Set()).add(name);
  }
  for (const kind of store.kinds) {
    // A change without an id, of a kind that names its records, is one of a joined table.
    const own = changes.filter(
      (change) => change.kind === kind.name && (change.id || !change.leftIn),
    );
    if (own.length === 0) continue;
    for (const subscriber of await deliverKind(store, kind, own, subscribers)) {
      stale.getOrInsert(subscriber, new Set()).add(kind.name);
    }
  }
  await visitEach(stale.keys(), (subscriber) => {
    const replicas = [...(stale.get(subscriber) ?? [])];
    subscriber.send({ type: 'refresh', version: 0, correlationId: '', data: { replicas } });
  });
}
