import { useCallback, useMemo, useRef, useState, useSyncExternalStore } from 'react';
import type {
  ApiTypes,
  OfflineClient,
  Problem,
  Query,
  QueueablePaths,
  QueuedWrite,
  RecordRead,
  RefusedWrite,
  RowsRead,
  Status,
  Verdict,
  WriteMethod,
  WriteOptions,
  WriteResult,
} from '../offline/index.js';
import { emptyRead, openingStatus, reuseIfEqual } from '../snapshots.js';
import type { CallArguments } from '../typed-calls.js';

type Source = Pick<OfflineClient, 'subscribe'>;

/** Renders again when a field of what `read` returns has changed. A server renders `onServer`. */
function useRead<T extends object | undefined>(client: Source, read: () => T, onServer: T): T {
  const last = useRef(onServer);
  const snapshot = () => {
    const next = read();
    last.current =
      next && !Array.isArray(next) ? reuseIfEqual(last.current as typeof next, next) : next;
    return last.current;
  };
  return useSyncExternalStore(client.subscribe, snapshot, () => onServer);
}

export const useStatus = (client: Source & Pick<OfflineClient, 'status'>): Status =>
  useRead(client, client.status, openingStatus);

export const useRefusals = <Write extends RefusedWrite>(
  client: Source & { refused(): readonly Write[] },
): readonly Write[] => useRead(client, client.refused, emptyRead.rows);

export const usePendingWrites = <Write extends QueuedWrite>(
  client: Source & { pending(): readonly Write[] },
): readonly Write[] => useRead(client, client.pending, emptyRead.rows);

export const useAllowance = <Api extends ApiTypes>(
  client: OfflineClient<Api>,
  operationId: Api['capped'],
) => useRead(client, () => client.allowance(operationId), undefined);

export function useRecord<Api extends ApiTypes, Name extends keyof Api['replicas'] & string>(
  client: OfflineClient<Api>,
  replica: Name,
  id: string,
): RecordRead<Api['replicas'][Name]> {
  return useRead(client, () => client.get(replica, id), emptyRead);
}

/** The result keeps its identity while the replica and the query's values are the same. */
export function useQuery<Api extends ApiTypes, Name extends keyof Api['replicas'] & string>(
  client: OfflineClient<Api>,
  replica: Name,
  query: Query<Api['replicas'][Name]> = {},
): RowsRead<Api['replicas'][Name]> {
  const all = useRead(client, () => client.query(replica), emptyRead);
  const { where, sort, descending, limit } = query;
  const whereKey = typeof where === 'object' ? JSON.stringify(where) : where;
  // An inline `where` is compared by its values.
  const { rows } = useMemo(
    // During hydration `all` is empty, as on the server, even if the client already has rows.
    () => (all.rows.length > 0 ? client.query(replica, { where, sort, descending, limit }) : all),
    [all.rows, whereKey, sort, descending, limit],
  );
  return useMemo(() => ({ ...all, rows }), [all, rows]);
}

export interface MutationState {
  /**
   * The last write is not durable yet, or is a capped action that waits for the server's answer.
   */
  saving: boolean;
  /** Why it was refused, on this device or later by the server. */
  error?: Problem;
  verdict?: Verdict;
}

/** A queued write, and what has become of the last one that this component made. */
export function useMutation<
  Api extends ApiTypes,
  M extends Uppercase<WriteMethod>,
  Path extends QueueablePaths<Api, Lowercase<M> & WriteMethod>,
>(client: OfflineClient<Api>, method: M, path: Path) {
  type Arguments = CallArguments<WriteOptions<Api, Path, Lowercase<M> & WriteMethod>>;
  const [state, setState] = useState<MutationState>({ saving: false });
  const calls = useRef(0);
  const mutate = useCallback(
    async (...options: Arguments): Promise<WriteResult> => {
      const call = ++calls.current;
      const show = (next: MutationState) => call === calls.current && setState(next);
      const write = client[method] as unknown as (...args: unknown[]) => Promise<WriteResult>;
      show({ saving: true });
      const result = await write(path, ...options).finally(() => show({ saving: false }));
      show({ saving: false, error: result.error });
      void result.verdict?.then((verdict) =>
        show({ saving: false, verdict, error: 'problem' in verdict ? verdict.problem : undefined }),
      );
      return result;
    },
    [client, method, path],
  );
  return { mutate, ...state };
}
