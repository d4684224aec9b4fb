import {
  type FieldError,
  type ListShape,
  listOrder,
  listPredicate,
  type PlaceKeys,
  type Problem,
  readListQuery,
  tiesDescend,
} from '../../../protocol/index.js';
import type { ApiTypes, Row } from '../contract.js';
import { localProblem } from '../problems.js';
import { byTime } from './overlay.js';

export interface Freshness {
  /**
   * The server's time of the replica's last complete refresh. Null if there has been none, or the
   * client is locked.
   */
  asOf: string | null;
  /** Writes that the replica does not hold yet show in this record, or in any row of a query's replica. */
  pending: boolean;
}

export interface RowsRead<Row> extends Freshness {
  rows: readonly Row[];
  /** The replica is at its limit, and holds only the newest rows. */
  truncated: boolean;
  /** A parameter of the query is not valid, so there are no rows. */
  error?: Problem;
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

export interface Query<Row, ListSort = never> {
  /** Fields that must be equal, or a test. A field that is undefined is not compared. */
  where?: Partial<Row> | ((row: Row) => boolean);
  /**
   * A field, a list's sort such as `-deadline,title`, or a comparison. Nulls come last. The default
   * is the order of creation.
   */
  sort?: keyof Row | ListSort | ((a: Row, b: Row) => number);
  descending?: boolean;
  limit?: number;
}

type ListParameters<Api extends ApiTypes, Name> = Api extends {
  lists: Record<Name & string, infer Parameters>;
}
  ? NonNullable<Parameters>
  : unknown;

/** A query of one replica, with the filters, sorts and search of its list. */
export type QueryOf<Api extends ApiTypes, Name extends keyof Api['replicas']> = Query<
  Api['replicas'][Name],
  ListParameters<Api, Name> extends { sort?: infer Sort extends string } ? Sort : never
> &
  Omit<ListParameters<Api, Name>, keyof Query<Row> | 'cursor' | 'total'>;

/** A row that passes a query, with the keys that it is sorted by. */
export interface Match {
  row: Row;
  keys: PlaceKeys;
}

export function invalidParameters(errors: FieldError[]): Problem | undefined {
  const detail = errors.map(({ pointer, detail }) => `${pointer} ${detail}`).join('; ');
  return detail ? { ...localProblem('validation_failed', `${detail}.`), errors } : undefined;
}

/** For a field that the list does not sort by, so that its type is not known. */
function byField(field: string, sign: number) {
  const { compare } = new Intl.Collator();
  return ({ [field]: a }: Row, { [field]: b }: Row) => {
    if (a == null || b == null) return Number(a == null) - Number(b == null);
    return sign * (typeof a === 'string' ? compare(a, String(b)) : Number(a) - Number(b));
  };
}

function matching(fields: Partial<Row>) {
  const wanted = Object.entries(fields).filter(([, value]) => value !== undefined);
  return (row: Row) => wanted.every(([field, value]) => row[field] === value);
}

export type QueryPlan = ReturnType<typeof planQuery>;

/** Turns a query into the test and the order of its rows. */
export function planQuery(
  shape: ListShape,
  { where, sort, descending, limit, ...parameters }: Query<Row>,
) {
  const isListSort = typeof sort === 'string' && (/^-|,/.test(sort) || shape.sorts?.includes(sort));
  const { query, errors, others } = readListQuery(
    { ...shape, counts: undefined },
    { ...parameters, sort: isListSort ? sort : undefined },
  );
  if (query.after) others.push('cursor');
  for (const name of others)
    errors.push({ pointer: `/${name}`, detail: 'is no filter, sort or search of this replica' });
  const error = invalidParameters(errors);
  const sorts = query.sorts.map((key) => ({ ...key, descending: key.descending !== !!descending }));
  const { keysOf, placeOf, compare } = listOrder(sorts, descending);
  const sign = tiesDescend(sorts, descending) ? -1 : 1;
  const ownOrder =
    typeof sort === 'function'
      ? (a: Row, b: Row) => sign * sort(a, b)
      : sort && !isListSort
        ? byField(String(sort), sign)
        : undefined;
  const [isListed, isWanted] = [
    listPredicate(query),
    typeof where === 'function' ? where : matching(where ?? {}),
  ];
  return {
    error,
    limit,
    passes: (row: Row) => !error && isListed(row) && isWanted(row),
    keysOf: (row: Row, ordinal: number) => keysOf(placeOf(row, ordinal)),
    compare: (a: Match, b: Match) =>
      ownOrder?.(a.row, b.row) || compare(a.keys, b.keys) || sign * byTime(a.row, b.row),
  };
}
