export interface Freshness {
  /**
   * The server's time of the replica's last complete refresh. Null if there has been none, or the
   * client is locked.
   */
  asOf: string | null;
  /** The result includes writes that the replica does not hold yet. */
  pending: boolean;
}

export interface RowsRead<Row> extends Freshness {
  rows: readonly Row[];
  /** The replica is at its limit, and holds only the newest rows. */
  truncated: boolean;
}

export type RecordRead<Row> = Freshness &
  (
    | {
        data: Row;
        /** For `If-Match`. It is opaque, and describes exactly this `data`. */
        tag: string;
      }
    | { data: undefined; tag: undefined }
  );

export interface Query<Row> {
  /** Fields that must be equal, or a test. A field that is undefined is not compared. */
  where?: Partial<Row> | ((row: Row) => boolean);
  /** A field, or a comparison. Nulls come last. The default is the order of creation. */
  sort?: keyof Row | ((a: Row, b: Row) => number);
  descending?: boolean;
  limit?: number;
}

function byField<Row>(field: keyof Row, sign: number) {
  const { compare } = new Intl.Collator();
  return ({ [field]: a }: Row, { [field]: b }: Row) => {
    if (a == null || b == null) return Number(a == null) - Number(b == null);
    return sign * (typeof a === 'string' ? compare(a, String(b)) : Number(a) - Number(b));
  };
}

function matching<Row>(fields: Partial<Row>) {
  const wanted = Object.entries(fields).filter(([, value]) => value !== undefined);
  return (row: Row) => wanted.every(([field, value]) => row[field as keyof Row] === value);
}

/** Filters, sorts and limits the rows of a read. */
export function select<Row>(read: RowsRead<Row>, query: Query<Row> | undefined): RowsRead<Row> {
  if (!query) return read;
  const { where, sort, descending, limit } = query;
  const rows = read.rows.filter(typeof where === 'function' ? where : matching<Row>(where ?? {}));
  const sign = descending ? -1 : 1;
  if (descending) rows.reverse();
  if (typeof sort === 'function') rows.sort((a, b) => sign * sort(a, b));
  else if (sort) rows.sort(byField(sort, sign));
  return { ...read, rows: rows.slice(0, limit) };
}
