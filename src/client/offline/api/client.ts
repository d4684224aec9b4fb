import { allowance, type WriteInput } from '../../../protocol/index.js';
import { emptyRead, openingStatus, reuseIfEqual } from '../../snapshots.js';
import { soleTab } from '../../storage/tabs.js';
import { type AnyOptions, byMethod, type Method } from '../../typed-calls.js';
import type { ApiTypes, Row } from '../contract.js';
import { copyOf, type WriteRequest } from '../outbox/enqueue.js';
import { spendsOn } from '../outbox/outbox.js';
import type { AnyEffects } from '../replicas/effects.js';
import { type Overlay, tagOf } from '../replicas/overlay.js';
import type { Query, RowsRead } from '../replicas/queries.js';
import { Http } from '../sync/http.js';
import { type SignIn, signIn } from '../sync/sign-in.js';
import { signOut } from '../sync/sign-out.js';
import { realClock } from '../vault/time.js';
import { Vault } from '../vault/vault.js';
import { callDirectly } from './direct.js';
import { Reads } from './reads.js';
import { type Status, statusOf } from './status.js';
import { type ClientContext, Tab } from './tab.js';
import type { OfflineClient, OfflineOptions, ReplicaName, WithReplicas } from './types.js';
import { pendingWrites, refusedWrites } from './write-lists.js';
import { Writes } from './writes.js';

function assemble<Api extends ApiTypes>(options: OfflineOptions<Api>) {
  const { contract, storage, clock = realClock, random = Math.random } = options;
  const context: ClientContext = {
    contract,
    effects: (options.effects ?? {}) as AnyEffects,
    upgrades: options.upgrades ?? {},
    replicas: options.replicas ?? Object.keys(contract.replicas),
    vault: new Vault(storage, clock, (committed) => tab.onChange(committed)),
    http: new Http(
      options.baseUrl,
      (request) => (options.fetch ?? fetch)(request),
      clock,
      contract.kernelPrefix,
    ),
    clock,
    random,
    onError: options.onError ?? console.error,
  };
  const tab: Tab = new Tab(context, options.tabs ?? storage.tabs ?? soleTab);
  const writes = new Writes(context, tab, options.verdictWaitMs ?? 5000);
  return { context, tab, writes, reads: new Reads(contract, tab) };
}

/** Returns a getter for a derived list. It returns the same array until the content changes. */
function memoizedList<T>(tab: Tab, derive: (overlay: Overlay) => readonly T[]) {
  const kept = new WeakMap<Overlay, [changes: number, list: readonly T[]]>();
  return () => {
    const { overlay, changes } = tab;
    if (!overlay) return emptyRead.rows;
    const [at, known] = kept.get(overlay) ?? [];
    if (known && at === changes) return known;
    const next = derive(overlay);
    const list = known && JSON.stringify(known) === JSON.stringify(next) ? known : next;
    kept.set(overlay, [changes, list]);
    return list;
  };
}

/** Does nothing until it is used, so it may be called at the top of a server-rendered module. */
export function createOfflineClient<
  Api extends ApiTypes,
  Held extends ReplicaName<Api> = ReplicaName<Api>,
>(options: OfflineOptions<Api, Held>): OfflineClient<WithReplicas<Api, Held>> {
  const { context, tab, writes, reads } = assemble(options);
  const { contract, vault } = context;
  const operationIds = new Map(
    Object.entries(contract.operations).map(([id, { method, path }]) => [method + path, id]),
  );
  let status: Status = openingStatus;

  const queued = (
    method: Method,
    path: string,
    { params, body, dependsOn }: AnyOptions & Pick<WriteRequest, 'dependsOn'> = {},
  ) =>
    writes.submit({
      operationId: operationIds.get(method + path) ?? `${method.toUpperCase()} ${path}`,
      params: params?.path,
      body,
      ifMatch: params?.header?.['If-Match'] as string | undefined,
      dependsOn,
    });

  const direct = (method: Method, path: string, options: AnyOptions = {}) =>
    tab.whenOpen(() => callDirectly(context, tab, method, path, options));

  /** For a call whose result depends on what other tabs have stored. */
  const afterCatchUp = <T>(call: () => T | Promise<T>) =>
    tab.whenOpen(() => vault.catchUp().then(call));

  function subscribe(listener: () => void) {
    void tab.open();
    return tab.listeners.add(listener);
  }

  const client = {
    ...byMethod(queued),
    GET: (path: string, options: AnyOptions = {}) =>
      tab.whenOpen<unknown>(() => reads.answer(path, options, () => direct('get', path, options))),
    online: byMethod(direct),
    check: (operationId: string, input: WriteInput) =>
      contract.check(operationId, copyOf(input, contract.operations[operationId]?.newId)),

    replicas: context.replicas,
    get: (name: string, id: string) => reads.record(name, id),
    query: (name: string, query?: Query<Row>) =>
      query ? reads.live(name, query)() : reads.all(name),
    liveQuery: (name: string, query?: Query<Row>) => reads.live(name, query),
    changes: (name: string) => reads.changes(name),
    watch(name: string, query: Query<Row>, listener: (read: RowsRead<Row>) => void) {
      const current = reads.live(name, query);
      let shown: RowsRead<Row> | undefined;
      const show = () => {
        const read = current();
        if (shown === read) return;
        shown = read;
        listener(read);
      };
      show();
      return subscribe(show);
    },
    tagOf: (row: Row) => tagOf(tab.pendingRows, row),
    isPending: (row: Row) => tab.pendingRows.has(row),

    open: () => tab.open(),
    close: () => tab.close(),
    signIn: (options: SignIn) => tab.whenOpen(() => signIn(context, options)),
    signOut: ({ discard = false } = {}) => tab.whenOpen(() => signOut(context, discard)),
    sync: () =>
      afterCatchUp(async () => {
        const synced = await tab.syncer?.syncNow();
        await tab.handIn();
        return !!synced;
      }),
    status() {
      status = reuseIfEqual(status, statusOf(context, tab));
      return status;
    },
    pending: memoizedList(tab, (overlay) => pendingWrites(context, overlay)),
    refused: memoizedList(tab, (overlay) => refusedWrites(context, overlay, tab.pendingRows)),
    subscribe,
    cancel: (id: string) => afterCatchUp(() => writes.cancel(id)),
    dismiss: (id: string) => afterCatchUp(() => writes.dismiss(id)),
    dismissLost: () => afterCatchUp(() => writes.dismissLost()),
    resubmit: (id: string, changes?: Pick<WriteRequest, 'body' | 'ifMatch'>) =>
      tab.whenOpen(() => writes.resubmit(id, changes)),
    allowance(operationId: string) {
      const cap = contract.operations[operationId]?.cap;
      const { session } = vault;
      if (!cap || !session) return undefined;
      return allowance(cap, spendsOn(operationId, session.outbox.spends), session.time.nowMs());
    },
  };
  return client as unknown as OfflineClient<WithReplicas<Api, Held>>;
}
