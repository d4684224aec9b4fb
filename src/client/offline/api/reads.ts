import type { Problem } from '../../../protocol/index.js';
import { emptyRead, reuseIfEqual } from '../../snapshots.js';
import type { AnyOptions } from '../../typed-calls.js';
import type { Contract, Row } from '../contract.js';
import { localProblem } from '../problems.js';
import { tagOf } from '../replicas/overlay.js';
import { type Freshness, type RecordRead, type RowsRead, select } from '../replicas/queries.js';
import type { Tab } from './tab.js';

type Answer = (Freshness & { data: unknown; tag?: string }) | { error: Problem };

/** Reads from memory. While the client is locked, reads are empty and have a null `asOf`. */
export class Reads {
  /** The last result for each replica. Keyed by overlay, so that a lock frees the rows. */
  private readonly last = new WeakMap<object, Map<string, RowsRead<Row>>>();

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

  /** The same object until something in it changes. */
  all(name: string): RowsRead<Row> {
    const { overlay } = this.tab;
    if (!overlay) return emptyRead;
    const { asOf = null, truncated = false } = overlay.state.cache.replicas.get(name)?.info ?? {};
    const last = this.last.get(overlay) ?? new Map<string, RowsRead<Row>>();
    const next = { rows: overlay.rows(name), asOf, truncated, pending: overlay.hasWrites(name) };
    const read = reuseIfEqual(last.get(name), next);
    this.last.set(overlay, last.set(name, read));
    return read;
  }

  /** Answers a GET from a replica. Returns undefined if the server must be asked. */
  answer(path: string, { params }: AnyOptions): Answer | undefined {
    const values = Object.entries({ ...params?.path, ...params?.query }).filter(
      ([, value]) => value !== undefined,
    );
    for (const [name, { list, record, filters }] of Object.entries(this.contract.replicas)) {
      if (path === record && values.length === 1) {
        const read = this.record(name, String(values[0]?.[1]));
        if (read.data) return read;
        if (read.pending)
          return { error: localProblem('not_found', 'This device has deleted it.') };
      } else if (path === list && values.every(([field]) => filters.includes(field))) {
        const { rows, ...read } = select(this.all(name), { where: Object.fromEntries(values) });
        if (read.asOf) return { ...read, data: { items: rows, nextCursor: null } };
      }
    }
    return undefined;
  }
}
