import { listPage, type Problem, readListQuery } from '../../../protocol/index.js';
import { emptyRead } from '../../snapshots.js';
import type { AnyOptions } from '../../typed-calls.js';
import type { Contract, ReplicaTable, Row } from '../contract.js';
import { localProblem } from '../problems.js';
import { LiveQuery } from '../replicas/live-query.js';
import { firstLocalOrdinal, tagOf } from '../replicas/overlay.js';
import {
  type Freshness,
  invalidParameters,
  planQuery,
  type Query,
  type RecordRead,
  type RowsRead,
} from '../replicas/queries.js';
import type { Tab } from './tab.js';

type Answer = (Freshness & { data: unknown; tag?: string }) | { error: Problem };

/** Reads from memory. While the client is locked, reads are empty and have a null `asOf`. */
export class Reads {
  /** Each replica's live query of all its rows. */
  private readonly whole = new Map<string, () => RowsRead<Row>>();

  constructor(
    private readonly contract: Contract,
    private readonly tab: Tab,
  ) {}

  record(name: string, id: string): RecordRead<Row> {
    const { overlay, pendingRows } = this.tab;
    const row = overlay?.row(name, id.toLowerCase());
    const asOf = overlay?.state.cache.replicas.get(name)?.info.asOf ?? null;
    if (!row) return { data: undefined, tag: undefined, asOf, pending: row === null };
    return { data: row, tag: tagOf(pendingRows, row), asOf, pending: pendingRows.has(row) };
  }

  live(name: string, query: Query<Row> = {}): () => RowsRead<Row> {
    const plan = planQuery(this.contract.replicas[name] ?? { filters: [] }, query);
    // Keyed by overlay, so that a lock frees the rows.
    const results = new WeakMap<object, LiveQuery>();
    return () => {
      const { overlay } = this.tab;
      if (!overlay) return emptyRead;
      const result = results.get(overlay) ?? new LiveQuery(overlay, name, plan);
      results.set(overlay, result);
      return result.read();
    };
  }

  /** The same object until something in it changes. */
  all(name: string): RowsRead<Row> {
    const read = this.whole.get(name) ?? this.live(name);
    this.whole.set(name, read);
    return read();
  }

  changes(name: string): () => ReadonlySet<string> | undefined {
    let counts = new WeakMap<object, number>();
    return () => {
      const layer = this.tab.overlay?.layer(name);
      const ids = layer?.changedSince(counts.get(layer) ?? -Infinity);
      counts = new WeakMap(layer && [[layer, layer.changeCount]]);
      return ids;
    };
  }

  /**
   * Answers a GET from a replica, or else by `askServer`. A page or a total of a list that a replica
   * holds only in part comes from the server too, while that can be reached.
   */
  async answer(
    path: string,
    { params }: AnyOptions,
    askServer: () => Promise<{ error?: Problem }>,
  ) {
    const values = Object.entries({ ...params?.path, ...params?.query }).filter(
      ([, value]) => value !== undefined,
    );
    for (const [name, table] of Object.entries(this.contract.replicas)) {
      if (path === table.record && values.length === 1) {
        const read = this.record(name, String(values[0]?.[1]));
        if (read.data) return read;
        if (read.pending)
          return { error: localProblem('not_found', 'This device has deleted it.') };
      } else if (path === table.list) {
        const parameters = Object.fromEntries(values);
        const pagesOrCounts = !!(parameters.limit || parameters.cursor || parameters.total);
        // Without `x-list`, the server's cursors may be a handler's own.
        const mayDiffer = table.windowed || !table.counts || this.all(name).truncated;
        const asked = pagesOrCounts && mayDiffer && (await askServer());
        if (asked && asked.error?.code !== 'offline_unavailable') return asked;
        return this.list(name, table, parameters) ?? (asked || askServer());
      }
    }
    return askServer();
  }

  private list(name: string, table: ReplicaTable, parameters: object): Answer | undefined {
    const { rows, ...read } = this.all(name);
    const replica = this.tab.overlay?.state.cache.replicas.get(name);
    const { query, errors, others } = readListQuery(table, { ...parameters });
    if (!replica || !read.asOf || others.length > 0) return undefined;
    const error = invalidParameters(errors);
    if (error) return { error };
    let local = firstLocalOrdinal;
    const ordinalOf = ({ id }: Row) => replica.ordinals.get(id) ?? local++;
    const { newestFirst } = replica.info;
    return { ...read, data: listPage(rows, query, { ordinalOf, newestFirst }) };
  }
}
