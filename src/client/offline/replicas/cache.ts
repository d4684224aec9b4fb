import type { Row } from '../contract.js';

/** Rows are encrypted and stored in chunks, so that a small change rewrites only a few. */
const chunkRows = 250;

export interface ReplicaInfo {
  cursor: string;
  /** Null if the server does not serve this replica to this device. */
  asOf: string | null;
  truncated: boolean;
  /** The hash of the rows' schema on the server, and their `x-replica.version`. */
  shape?: string;
  rowVersion?: number;
  /** The order of its list. Undefined if its rows were stored without their ordinals. */
  newestFirst?: boolean;
}

/** Gives a row in the shape of this app's types, or undefined if it cannot. */
export type RowReader = (
  name: string,
  row: Row,
  served: Pick<ReplicaInfo, 'shape' | 'rowVersion'>,
) => Row | undefined;

/** The info and the chunk keys of every replica. It is rewritten with each refresh. */
export type Catalogue = Record<string, ReplicaInfo & { chunks: string[] }>;

/** The changes from the stored cursor of a replica to a new one. A null row is removed. */
export interface Delta extends ReplicaInfo {
  /** What the rows add to: the replica, the stored part of its fill, or nothing after a reset. */
  onto: 'replica' | 'fill' | 'nothing';
  /** If not, the result is stored as a fill, which no read shows. */
  isWhole: boolean;
  rows: Map<string, Row | null>;
  ordinals?: Map<string, number | undefined>;
}

/** A chunk's ordinals are stored beside it, so that its rows stay exactly as REST serves them. */
type Ordinals = (number | null)[];
const ordinalsKey = (chunk: string) => `${chunk}.n`;

/** New entries of the `cache` store, by key, of which the last is a catalogue. */
export type CacheEntries = [key: string, value: Row[] | Ordinals | Catalogue | undefined][];

export const isSameJson = (a: unknown, b: unknown) =>
  a === b || JSON.stringify(a) === JSON.stringify(b);

/** A replica's rows, each in exactly one chunk. */
export class Replica {
  /** As this app reads them. The chunks have them as they were served. */
  readonly rows = new Map<string, Row>();
  /** The ids of the rows that this app cannot read. */
  readonly unfit = new Set<string>();
  /** Its cursor when this tab opened. */
  openedAt: string | undefined;
  /** Each row's place in the order of creation, by its id. */
  readonly ordinals = new Map<string, number | undefined>();
  readonly chunks = new Map<string, Row[]>();
  private readonly chunkOf = new Map<string, string>();

  constructor(public info: ReplicaInfo) {}

  /** Even a refresh has not brought rows that fit. */
  get staysUnfit(): boolean {
    return this.unfit.size > 0 && this.info.cursor !== this.openedAt;
  }

  /** Its chunks, as the store holds them. */
  entries(): CacheEntries {
    return [...this.chunks].flatMap(
      ([key, rows]): CacheEntries => [
        [key, rows],
        [ordinalsKey(key), rows.map(({ id }) => this.ordinals.get(id) ?? null)],
      ],
    );
  }

  /** Makes `keys` its chunks, taking new ones from `added`. Returns the ids of the changed rows. */
  setChunks(keys: readonly string[], added: ReadonlyMap<string, unknown>): string[] {
    const wanted = new Set(keys);
    const gone = [...this.chunks].filter(([key]) => !wanted.has(key));
    const arrived = keys.filter((key) => !this.chunks.has(key));
    const [rewritten, changed] = [new Set<string>(), [] as string[]];
    for (const [key, rows] of gone) {
      this.chunks.delete(key);
      for (const row of rows) rewritten.add(row.id);
    }
    for (const key of arrived) {
      const rows = added.get(key) as Row[];
      this.chunks.set(key, rows);
      const ordinals = added.get(ordinalsKey(key)) as Ordinals | undefined;
      for (const [index, row] of rows.entries()) {
        rewritten.delete(row.id);
        this.chunkOf.set(row.id, key);
        const [known, ordinal] = [this.rows.get(row.id), ordinals?.[index] ?? undefined];
        // A row that is only stored again stays the same object, also in another tab.
        const isSame = ordinal === this.ordinals.get(row.id) && isSameJson(known, row);
        if (known && isSame && !this.unfit.has(row.id)) {
          rows[index] = known;
          continue;
        }
        this.ordinals.set(row.id, ordinal);
        this.rows.set(row.id, row);
        changed.push(row.id);
      }
    }
    for (const id of rewritten) {
      this.rows.delete(id);
      this.ordinals.delete(id);
      this.chunkOf.delete(id);
    }
    return [...changed, ...rewritten];
  }

  /**
   * Returns the chunks that a delta leaves alone, and the rows to store in new chunks. A chunk that
   * is not full is always rewritten, so there is never more than one.
   */
  split({ rows: changed }: Delta): { kept: string[]; rows: Row[] } {
    const changedChunks = new Set([...changed.keys()].map((id) => this.chunkOf.get(id)));
    const [kept, rows] = [[] as string[], [] as Row[]];
    for (const [key, chunk] of this.chunks) {
      if (changedChunks.has(key) || (changed.size > 0 && chunk.length < chunkRows))
        rows.push(...chunk.filter(({ id }) => !changed.has(id)));
      else kept.push(key);
    }
    for (const row of changed.values()) if (row) rows.push(row);
    return { kept, rows };
  }
}

/** A fill that is under way has this before its replica's name in the catalogue. */
const fillMark = '+';

/** The replicas, as the `cache` store holds them. */
export class Cache {
  readonly stored = new Map<string, Replica>();
  /** Those that reads show: all their rows fit this app. */
  readonly replicas = new Map<string, Replica>();
  read: RowReader = (_, row) => row;
  /** The rows that fills have brought so far, so that they go on after a restart. */
  readonly fills = new Map<string, Replica>();
  private catalogue: Catalogue = {};
  private catalogueKey: string | undefined;

  /** Applies new entries of the store. `onRow` hears of each row of a replica that changes. */
  apply(entries: CacheEntries, onRow: (name: string, id: string) => void): void {
    const [key, catalogue] = entries.at(-1) ?? [];
    if (!catalogue || Array.isArray(catalogue)) return;
    // A replica takes over the chunks of its fill.
    const ended = [...this.fills].filter(([name]) => !catalogue[fillMark + name]);
    const added = new Map([...ended.flatMap(([, fill]) => fill.entries()), ...entries]);
    const entryNames = new Set([...Object.keys(this.catalogue), ...Object.keys(catalogue)]);
    [this.catalogueKey, this.catalogue] = [key, {}];
    for (const entryName of entryNames) {
      const isFill = entryName.startsWith(fillMark);
      const [all, name] = isFill ? [this.fills, entryName.slice(1)] : [this.stored, entryName];
      const [listed, held] = [catalogue[entryName], all.get(name)];
      // A replica that lacks a chunk is dropped and filled again, never shown with rows missing.
      const hasChunk = (chunk: string) =>
        added.get(chunk)
          ? listed?.newestFirst === undefined || added.get(ordinalsKey(chunk))
          : held?.chunks.has(chunk);
      if (!listed?.chunks.every(hasChunk)) {
        all.delete(name);
        if (!isFill) this.replicas.delete(name);
        if (held && !isFill) for (const id of held.rows.keys()) onRow(name, id);
        continue;
      }
      const replica = held ?? new Replica(listed);
      all.set(name, replica);
      this.catalogue[entryName] = replica.info = listed;
      const changed = replica.setChunks(listed.chunks, added);
      if (!isFill) for (const id of this.show(name, replica, changed)) onRow(name, id);
    }
  }

  /** Call it once, before any row is shown. */
  readWith(read: RowReader): void {
    this.read = read;
    for (const [name, replica] of this.stored) {
      replica.openedAt = replica.info.cursor;
      this.show(name, replica, [...replica.rows.keys()]);
    }
  }

  /** Reads the rows that have `changed`, and shows or hides the replica. Returns the ids that look different now. */
  private show(name: string, replica: Replica, changed: string[]): string[] {
    const { rows, unfit, info } = replica;
    const wasShown = this.replicas.delete(name);
    for (const id of changed) {
      const row = rows.get(id);
      const own = row && this.read(name, row, info);
      if (own) rows.set(id, own);
      unfit[row && !own ? 'add' : 'delete'](id);
    }
    if (unfit.size === 0) this.replicas.set(name, replica);
    return wasShown === (unfit.size === 0) ? changed : [...changed, ...rows.keys()];
  }

  /**
   * The entries that a commit must store and remove. Keys are not encrypted, so they hold only
   * `prefix` and a counter.
   */
  plan(deltas: ReadonlyMap<string, Delta>, prefix: string) {
    const entries: CacheEntries = [];
    const removed = this.catalogueKey ? [this.catalogueKey] : [];
    const catalogue = { ...this.catalogue };
    for (const [name, delta] of deltas) {
      const { cursor, asOf, truncated, shape, rowVersion, newestFirst, ordinals, onto, isWhole } =
        delta;
      const [replica, fill] = [this.stored.get(name), this.fills.get(name)];
      const base = { replica, fill, nothing: undefined }[onto] ?? new Replica(delta);
      const { kept, rows } = base.split(delta);
      const chunks = new Set(kept);
      for (const replaced of [fill, isWhole ? replica : undefined])
        for (const key of replaced?.chunks.keys() ?? [])
          if (!chunks.has(key)) removed.push(key, ordinalsKey(key));
      const ordinalOf = ({ id }: Row) => ordinals?.get(id) ?? base.ordinals.get(id) ?? null;
      for (let start = 0; start < rows.length; start += chunkRows) {
        const key = `${prefix}.${entries.length}`;
        const chunk = rows.slice(start, start + chunkRows);
        entries.push([key, chunk], [ordinalsKey(key), chunk.map(ordinalOf)]);
        chunks.add(key);
      }
      delete catalogue[fillMark + name];
      const info = { cursor, asOf, truncated, shape, rowVersion, newestFirst };
      catalogue[isWhole ? name : fillMark + name] = { ...info, chunks: [...chunks] };
    }
    entries.push([`${prefix}.z`, catalogue]);
    return { entries, removed };
  }
}
