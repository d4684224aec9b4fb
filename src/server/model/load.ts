import { arrayOf, type Statement } from '../db/database.js';
import type { Actor } from './actor.js';
import type { KindModel, StoredRecord } from './kind-model.js';
import type { Ref } from './refs.js';
import { rightsOf, viewerColumns } from './rights.js';

/** A record, and who asks for it. */
export interface Want {
  id: string;
  actor: Actor;
}

/** $1 and $2 of every statement that uses a kind's `visible`. */
export const tenancyValues = ({ tenantId, scope }: Actor) => [
  tenantId,
  scope && JSON.stringify(scope),
];

/** The relation `viewer`, from SQL for the third and the fourth of `viewerValues`. */
export const viewerFrom = (userId: string, rights: string) =>
  `(select ${viewerColumns(`(${userId})::uuid`, `(${rights})::text`)}) as viewer`;

/** The relation `viewer` for a single caller, from $3 and $4 of `viewerValues`. */
export const asViewer = viewerFrom('$3', '$4');

export const viewerValues = (actor: Actor) => [
  ...tenancyValues(actor),
  actor.userId,
  rightsOf(actor),
];

/** One want needs no arrays, which cost as much to set up as its lookup. */
const viewers = {
  one: `(select $3::uuid as id, ${viewerColumns('$4::uuid', '$5::text')}, 1 as n) as viewer`,
  many: `(select id, ${viewerColumns('user_id', 'rights')}, n
    from unnest($3::uuid[], $4::uuid[], $5::text[]) with ordinality wanted (id, user_id, rights, n)) as viewer`,
};

/**
 * Makes statements with one index lookup per want, in the order given. All askers share one tenancy.
 * A row is the want's index, then what `select` gives.
 */
function eachWant<Row extends [index: number, ...unknown[]]>(
  select: (kind: KindModel) => string,
  locking = '',
) {
  // `limit 1` keeps the planner from making a join of it.
  const textFor = (kind: KindModel, viewer: string) => `
    select viewer.n::int - 1, found.* from ${viewer}, lateral (
      select ${select(kind)} from ${kind.table.sql}
      where ${kind.table.field('id').select} = viewer.id and ${kind.visible} limit 1 ${locking}
    ) found`;
  const known = new WeakMap<KindModel, typeof viewers>();

  return (kind: KindModel, wants: readonly Want[], each: (row: Row) => void): Statement => {
    const texts = known.get(kind) ?? {
      one: textFor(kind, viewers.one),
      many: textFor(kind, viewers.many),
    };
    known.set(kind, texts);
    const [first] = wants as [Want];
    const column = (pick: (want: Want) => string) =>
      wants.length === 1 ? pick(first) : arrayOf(wants.map(pick));
    return {
      text: wants.length === 1 ? texts.one : texts.many,
      values: [
        ...tenancyValues(first.actor),
        column((want) => want.id),
        column((want) => want.actor.userId),
        column((want) => rightsOf(want.actor)),
      ],
      read(rows: Row[]) {
        for (const row of rows) each(row);
      },
    };
  };
}

const clauses = { exclusive: 'for update', shared: 'for key share' };

export type Strength = keyof typeof clauses;

/**
 * A plain lock would go on to a newer version of the row, and give it with the old children. This one
 * holds only for the version that was read: a change of a child also updates its record's row.
 */
const withLock = (strength: Strength) => (kind: KindModel) =>
  `${kind.json}, (select true from ${kind.table.sql} as same
    where same.ctid = ${kind.table.sql}.ctid and same.xmin = ${kind.table.sql}.xmin
    ${clauses[strength]} skip locked)`;

type Loaded = [index: number, json: unknown, locked?: true | null];

const loads = {
  none: eachWant<Loaded>((kind) => kind.json),
  exclusive: eachWant<Loaded>(withLock('exclusive')),
  shared: eachWant<Loaded>(withLock('shared')),
};

/** Loads the wanted records that their askers may see. With `lock`, it also locks those that are free. */
export const loadRecords = (
  kind: KindModel,
  wants: readonly Want[],
  found: (index: number, record: StoredRecord, locked: boolean) => void,
  lock?: Strength,
) =>
  loads[lock ?? 'none'](kind, wants, ([index, json, locked]) =>
    found(index, lock ? kind.decodeFrozen(json) : kind.decode(json), !!locked),
  );

const visibilityChecks = eachWant(() => '');

/** Finds which of the wanted records their askers may see. */
export const findVisible = (
  kind: KindModel,
  wants: readonly Want[],
  found: (index: number) => void,
) => visibilityChecks(kind, wants, ([index]) => found(index));

const waits = {
  exclusive: eachWant(() => '', clauses.exclusive),
  shared: eachWant(() => '', clauses.shared),
};

/** Waits for a record's lock. The visibility rule comes first, so a stranger never takes or waits for one. */
export const awaitLock = ({ kind, id, mode }: Ref, actor: Actor) =>
  waits[mode === 'read' ? 'shared' : 'exclusive'](kind, [{ id, actor }], () => {});
