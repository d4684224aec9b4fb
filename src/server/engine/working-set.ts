import type { Statement } from '../db/database.js';
import type { TableMap } from '../db/table-map.js';
import type { Actor } from '../model/actor.js';
import { type KindModel, type StoredRecord, seesAllOf } from '../model/kind-model.js';
import { loadRecords, type Strength, type Want } from '../model/load.js';
import { claimsId, mayCreate, type Ref } from '../model/refs.js';
import { findTakenIds } from './taken-ids.js';

/** What one batch knows of one record. */
export interface Entry {
  readonly kind: KindModel;
  readonly id: string;
  /** As the database has it, and as the batch's mutations have left it. */
  stored: StoredRecord | undefined;
  current: StoredRecord | undefined;
  /** One for each viewer who has asked for it. */
  readonly asks: Ask[];
  lock: Strength | undefined;
  /** A mutation of this batch created it. */
  created: boolean;
}

interface Ask extends Want {
  entry: Entry;
  sees: boolean;
  locking: boolean;
}

interface KindSet {
  entries: Map<string, Entry>;
  asks: Ask[];
  strength: Strength;
  /** Those whose current state is not written yet. */
  changed: Set<Entry>;
}

/** A role's actors share one array of permissions, and each narrowed actor has its own. */
const seeAlike = (a: Actor, b: Actor) =>
  a.userId === b.userId && a.role === b.role && a.permissions === b.permissions;

function askOf({ asks }: Entry, actor: Actor): Ask | undefined {
  for (const ask of asks) if (seeAlike(ask.actor, actor)) return ask;
  return undefined;
}

function addAsk(entry: Entry, actor: Actor): Ask {
  const ask = { id: entry.id, actor, entry, sees: false, locking: false };
  entry.asks.push(ask);
  return ask;
}

const tableOf = ({ kind, child }: Ref): TableMap =>
  kind.children.find(({ name }) => name === child)?.table ?? kind.table;

/** The records that a batch locks, loads and changes in memory. */
export class WorkingSet {
  private readonly kinds = new Map<KindModel, KindSet>();
  /** For each id that a mutation wants for a new row: whether it is taken. */
  private readonly claims = new Map<TableMap, Map<string, boolean>>();
  private readonly ordinals = new Map<Ref, number>();
  /** No record's next version is below this. */
  versionFloor = 1;

  private setOf(kind: KindModel): KindSet {
    let set = this.kinds.get(kind);
    if (!set) {
      set = { entries: new Map(), asks: [], strength: 'shared', changed: new Set() };
      this.kinds.set(kind, set);
    }
    return set;
  }

  entry({ kind, id }: Ref): Entry {
    const { entries } = this.setOf(kind);
    let entry = entries.get(id);
    if (!entry) {
      entry = {
        kind,
        id,
        stored: undefined,
        current: undefined,
        asks: [],
        lock: undefined,
        created: false,
      };
      entries.set(id, entry);
    }
    return entry;
  }

  want(ref: Ref, actor: Actor, locking: boolean): void {
    if (mayCreate(ref)) this.ordinals.set(ref, 0);
    if (claimsId(ref)) {
      const table = tableOf(ref);
      this.claims.set(table, (this.claims.get(table) ?? new Map()).set(ref.id, false));
      return;
    }
    const [set, entry] = [this.setOf(ref.kind), this.entry(ref)];
    let ask = askOf(entry, actor);
    if (!ask) {
      ask = addAsk(entry, actor);
      set.asks.push(ask);
    }
    if (!locking) return;
    ask.locking = true;
    // One strength per kind, so that one statement takes all of its locks.
    if (ref.mode !== 'read') set.strength = 'exclusive';
  }

  /** Whether the batch has loaded what `ref` needs. */
  covers(ref: Ref, actor: Actor): boolean {
    // An upsert of a record that is here creates nothing, so it needs no ordinal.
    if (ref.mode === 'upsert' && this.visible(ref, actor)) return true;
    if (mayCreate(ref) && !this.ordinals.has(ref)) return false;
    if (claimsId(ref)) return this.claims.get(tableOf(ref))?.has(ref.id) ?? false;
    return !!askOf(this.entry(ref), actor);
  }

  /** Whether one of `refs` would meet a lock that this set takes, if it were another transaction's. */
  conflicts(refs: readonly Ref[]): boolean {
    return refs.some((ref) => {
      const set = this.kinds.get(ref.kind);
      const locks = set?.entries.get(ref.id)?.asks.some((ask) => ask.locking);
      return locks && (ref.mode !== 'read' || set?.strength === 'exclusive');
    });
  }

  /** The first of `refs` that needs a lock which the batch did not get. */
  unlocked(refs: readonly Ref[], actor: Actor): Ref | undefined {
    return refs.find((ref) => {
      if (claimsId(ref) || !this.visible(ref, actor)) return false;
      const { lock } = this.entry(ref);
      return ref.mode === 'read' ? !lock : lock !== 'exclusive';
    });
  }

  /** They take the locks that are free or held already, and wait for none. */
  loadStatements(tenantId: string): Statement[] {
    const statements: Statement[] = [];
    for (const [kind, set] of this.kinds) {
      // The locking load comes last, so that its state of a record is the one that stays.
      for (const lock of [undefined, set.strength]) {
        const asks = set.asks.filter((ask) => ask.locking === !!lock);
        const found = (index: number, record: StoredRecord, locked: boolean) => {
          const ask = asks[index] as Ask;
          ask.sees = true;
          ask.entry.stored = ask.entry.current = record;
          if (locked) ask.entry.lock = lock;
        };
        if (asks.length > 0) statements.push(loadRecords(kind, asks, found, lock));
      }
    }
    for (const [table, ids] of this.claims) {
      statements.push(findTakenIds(table, tenantId, [...ids.keys()], (id) => ids.set(id, true)));
    }
    return statements;
  }

  /** Draws the ordinals of the records that `sets` may create. They belong to no tenant. */
  static drawOrdinals(sets: readonly WorkingSet[]): Statement[] {
    const count = sets.reduce((sum, { ordinals }) => sum + ordinals.size, 0);
    const text = `select json_agg(nextval('pawl.ordinal')) from generate_series(1, $1::int)`;
    const read = ([[drawn]]: [[number[]]]) => {
      let next = 0;
      for (const set of sets) {
        for (const ref of set.ordinals.keys()) set.ordinals.set(ref, drawn[next++] as number);
      }
    };
    return count > 0 ? [{ text, values: [count], read }] : [];
  }

  /** The record, if it exists and `actor` sees it. */
  visible(ref: Ref, actor: Actor): StoredRecord | undefined {
    const entry = this.entry(ref);
    const sees = askOf(entry, actor)?.sees || (entry.created && seesAllOf(ref.kind, actor));
    return sees ? entry.current : undefined;
  }

  /** The record, if the batch has locked or created it, whoever may see it. */
  locked(kind: KindModel, id: string): StoredRecord | undefined {
    const entry = this.kinds.get(kind)?.entries.get(id);
    return entry?.lock && entry.current;
  }

  /** Makes `record` the state that later mutations of the batch see. */
  put(ref: Ref, actor: Actor, record: StoredRecord | undefined): void {
    const entry = this.entry(ref);
    if (record && !entry.current) {
      entry.created = true;
      entry.lock = 'exclusive';
      (askOf(entry, actor) ?? addAsk(entry, actor)).sees = true;
      this.take(ref);
    }
    entry.current = record;
    this.setOf(ref.kind).changed.add(entry);
  }

  /** Hands the kind's changed records to `write`, after which they count as stored. */
  flush<T>(kind: KindModel, write: (entries: readonly Entry[]) => T): T | undefined {
    const changed = this.kinds.get(kind)?.changed;
    if (!changed?.size) return undefined;
    const result = write([...changed]);
    for (const entry of changed) entry.stored = entry.current;
    changed.clear();
    return result;
  }

  isTaken = (ref: Ref) => this.claims.get(tableOf(ref))?.get(ref.id) ?? false;

  isClaimed = (table: TableMap, id: string) => this.claims.get(table)?.has(id) ?? false;

  take(ref: Ref): void {
    this.claims.get(tableOf(ref))?.set(ref.id, true);
  }

  blank(ref: Ref, now: string): StoredRecord {
    const ordinal = this.ordinals.get(ref);
    const blank = Object.freeze({ id: ref.id, ordinal, createdAt: now, updatedAt: now });
    return ref.kind.versioned ? Object.freeze({ ...blank, version: this.versionFloor }) : blank;
  }
}
