import { useCallback, useMemo, useRef, useState, useSyncExternalStore } from 'react';
import type {
  ApiTypes,
  OfflineClient,
  Problem,
  QueryOf,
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
import { useResult } from './use-result.js';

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
  return useResult(client, () => client.get(replica, id));
}

/** An inline query is compared by its values, and its functions by identity. */
export function useQuery<Api extends ApiTypes, Name extends keyof Api['replicas'] & string>(
  client: OfflineClient<Api>,
  replica: Name,
  query?: QueryOf<Api, Name>,
): RowsRead<Api['replicas'][Name]> {
  const functions = [query?.where, query?.sort].map((part) => typeof part === 'function' && part);
  const read = useMemo(
    () => client.liveQuery(replica, query),
    [client, replica, JSON.stringify(query), ...functions],
  );
  return useResult(client, read);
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
