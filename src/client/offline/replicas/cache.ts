import type { Row } from '../contract.js';

/** Rows are encrypted and stored in chunks, so that a small change rewrites only a few. */
const chunkRows = 250;

export interface ReplicaInfo {
  cursor: string;
  /** Null if the server does not serve this replica to this device. */
  asOf: string | null;
  truncated: boolean;
  /** The hash of the rows' schema when they were fetched. */
  shape: string | undefined;
  /** The order of its list. Undefined if its rows were stored without their ordinals. */
  newestFirst?: boolean;
}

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

/** A replica's rows, each in exactly one chunk. */
export class Replica {
  readonly rows = new Map<string, Row>();
  /** Each row's place in the order of creation, by its id. */
  readonly ordinals = new Map<string, number | undefined>();
  readonly chunks = new Map<string, Row[]>();
  /** The rows in order, kept until they change. */
  ordered: Row[] | undefined;
  private readonly chunkOf = new Map<string, string>();

  constructor(public info: ReplicaInfo) {}

  /** Its chunks, as the store holds them. */
  entries(): CacheEntries {
    return [...this.chunks].flatMap(
      ([key, rows]): CacheEntries => [
        [key, rows],
        [ordinalsKey(key), rows.map(({ id }) => this.ordinals.get(id) ?? null)],
      ],
    );
  }

  /** Makes `keys` its chunks, taking new ones from `added`. Returns whether anything changed. */
  setChunks(keys: readonly string[], added: ReadonlyMap<string, unknown>): boolean {
    const wanted = new Set(keys);
    const gone = [...this.chunks].filter(([key]) => !wanted.has(key));
    const arrived = keys.filter((key) => !this.chunks.has(key));
    const rewritten = new Map<string, Row>();
    for (const [key, rows] of gone) {
      this.chunks.delete(key);
      for (const row of rows) rewritten.set(row.id, row);
    }
    for (const key of arrived) {
      const rows = added.get(key) as Row[];
      this.chunks.set(key, rows);
      const ordinals = added.get(ordinalsKey(key)) as Ordinals | undefined;
      for (const [index, row] of rows.entries()) {
        rewritten.delete(row.id);
        this.ordinals.set(row.id, ordinals?.[index] ?? undefined);
        this.rows.set(row.id, row);
        this.chunkOf.set(row.id, key);
      }
    }
    for (const id of rewritten.keys()) {
      this.rows.delete(id);
      this.ordinals.delete(id);
      this.chunkOf.delete(id);
    }
    return gone.length + arrived.length > 0;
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
  readonly replicas = new Map<string, Replica>();
  /** The rows that fills have brought so far, so that they go on after a restart. */
  readonly fills = new Map<string, Replica>();
  private catalogue: Catalogue = {};
  private catalogueKey: string | undefined;

  /** Applies new entries of the store. Returns whether any row of a replica changed. */
  apply(entries: CacheEntries): boolean {
    const [key, catalogue] = entries.at(-1) ?? [];
    if (!catalogue || Array.isArray(catalogue)) return false;
    // A replica takes over the chunks of its fill.
    const ended = [...this.fills].filter(([name]) => !catalogue[fillMark + name]);
    const added = new Map([...ended.flatMap(([, fill]) => fill.entries()), ...entries]);
    const entryNames = new Set([...Object.keys(this.catalogue), ...Object.keys(catalogue)]);
    [this.catalogueKey, this.catalogue] = [key, {}];
    let changed = false;
    for (const entryName of entryNames) {
      const isFill = entryName.startsWith(fillMark);
      const [all, name] = isFill ? [this.fills, entryName.slice(1)] : [this.replicas, entryName];
      const [listed, held] = [catalogue[entryName], all.get(name)];
      // A replica that lacks a chunk is dropped and filled again, never shown with rows missing.
      const hasChunk = (chunk: string) =>
        added.get(chunk)
          ? listed?.newestFirst === undefined || added.get(ordinalsKey(chunk))
          : held?.chunks.has(chunk);
      if (!listed?.chunks.every(hasChunk)) {
        changed = (all.delete(name) && !isFill) || changed;
        continue;
      }
      const replica = held ?? new Replica(listed);
      all.set(name, replica);
      this.catalogue[entryName] = replica.info = listed;
      if (!replica.setChunks(listed.chunks, added)) continue;
      replica.ordered = undefined;
      changed ||= !isFill;
    }
    return changed;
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
      const { cursor, asOf, truncated, shape, newestFirst, ordinals, onto, isWhole } = delta;
      const [replica, fill] = [this.replicas.get(name), this.fills.get(name)];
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
      const info = { cursor, asOf, truncated, shape, newestFirst };
      catalogue[isWhole ? name : fillMark + name] = { ...info, chunks: [...chunks] };
    }
    entries.push([`${prefix}.z`, catalogue]);
    return { entries, removed };
  }
}
