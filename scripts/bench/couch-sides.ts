import { mintId } from '../../src/protocol/index.js';
import { check, connect, times } from './http.js';
import type { Side } from './measure.js';
import { newItem, pushSize, type Trip } from './pawl-data.js';
import { feedPageSize, pick } from './pawl-sides.js';

interface Written {
  ok?: boolean;
  id: string;
  rev: string;
}

type TripDoc = Trip & { _id: string; _rev?: string };

const itemDoc = (listId: string, n: number) => {
  const { id, ...fields } = newItem(listId, n);
  return { _id: id, ...fields };
};

/** CouchDB with open databases, so that it pays nothing for authentication. */
export async function openCouch(url: string) {
  const { origin, username, password } = new URL(url);
  const admin = connect(
    origin,
    `Basic ${btoa(`${decodeURIComponent(username)}:${decodeURIComponent(password)}`)}`,
  );
  const databases: string[] = [];
  const listId = mintId();

  async function createDatabase() {
    const path = `/pawl_bench_${mintId().replaceAll('-', '')}`;
    await admin.call({ method: 'PUT', path, status: 201 });
    databases.push(path);
    await admin.call({
      method: 'PUT',
      path: `${path}/_security`,
      body: { members: { roles: [] }, admins: { roles: ['_admin'] } },
      status: 200,
    });
    return path;
  }

  const bulk = connect(origin);
  async function store(db: string, docs: readonly { _id: string }[], call = bulk.call) {
    const written = await call<Written[]>({
      method: 'POST',
      path: `${db}/_bulk_docs`,
      body: { docs },
      status: 201,
    });
    check(
      docs.every(({ _id }, n) => written[n]?.ok && written[n]?.id === _id),
      'every document is written',
    );
    return written;
  }

  async function withItems(count: number) {
    const db = await createDatabase();
    for (let stored = 0; stored < count; stored += pushSize)
      await store(
        db,
        times(pushSize, (n) => itemDoc(listId, stored + n)),
      );
    return db;
  }

  async function withTrips(trip: Trip, count: number) {
    const [db, docs] = [await createDatabase(), [] as TripDoc[]];
    while (docs.length < count) {
      const batch = times(100, (): TripDoc => ({ ...structuredClone(trip), _id: mintId() }));
      for (const [n, { rev }] of (await store(db, batch)).entries())
        docs.push({ ...(batch[n] as TripDoc), _rev: rev });
    }
    return { db, docs };
  }

  type Trips = Awaited<ReturnType<typeof withTrips>>;

  const perConnection = (
    connections: number,
    step: (call: typeof bulk.call, index: number, n: number) => Promise<unknown>,
  ) =>
    times(connections, (index) => {
      const { call } = connect(origin);
      let n = 0;
      return () => step(call, index, ++n).then(() => 1);
    });

  /** Adds documents to a database, and finds as many more in it afterwards. */
  async function adding(
    db: string,
    stepsFor: (count: (added: number) => number) => Side['steps'],
  ): Promise<Side> {
    const stored = async () =>
      (await admin.call<{ doc_count: number }>({ method: 'GET', path: db, status: 200 })).doc_count;
    let expected = await stored();
    const steps = stepsFor((added) => {
      expected += added;
      return added;
    });
    return {
      steps,
      verify: async () => check((await stored()) === expected, 'every document is stored once'),
    };
  }

  return {
    origin,
    createDatabase,

    async withDocuments(records: readonly { id: string }[]) {
      const db = await createDatabase();
      const docs = records.map((record) => ({ _id: record.id, ...record }));
      while (docs.length > 0) await store(db, docs.splice(0, 4 * pushSize));
      return db;
    },

    /** Resolves once the index is built. A sort fails without one, so every `_find` uses it. */
    async addIndex(db: string, fields: string[]) {
      const post = (path: string, body: object) =>
        admin.call({ method: 'POST', path, body, status: 200 });
      await post(`${db}/_index`, { index: { fields } });
      await post(`${db}/_find`, {
        selector: { [fields[0] as string]: { $gt: null } },
        sort: fields,
        limit: 1,
      });
    },

    withItems,
    withTrips,

    editTrips: ({ db, docs }: Trips, connections: number): Side => ({
      steps: perConnection(connections, async (call, index, n) => {
        const doc = pick(docs, index, connections, n);
        Object.assign(doc.stages[n % 10] as object, { label: `Day ${++doc.version} by the coast` });
        const { ok, rev } = await call<Written>({
          method: 'PUT',
          path: `${db}/${doc._id}`,
          body: doc,
          status: 201,
        });
        check(ok, 'the edit is written');
        doc._rev = rev;
      }),
      async verify() {
        const { rows } = await admin.call<{ rows: { id: string; value: Written }[] }>({
          method: 'GET',
          path: `${db}/_all_docs`,
          status: 200,
        });
        const revs = new Map(rows.map(({ id, value }) => [id, value.rev]));
        check(
          docs.every(({ _id, _rev }) => revs.get(_id) === _rev),
          'every last edit is stored',
        );
      },
    }),

    readTrips: ({ db, docs }: Trips, connections: number): Side => ({
      steps: perConnection(connections, async (call, index, n) => {
        const { _id, _rev } = pick(docs, index, connections, n);
        const doc = await call<TripDoc>({ method: 'GET', path: `${db}/${_id}`, status: 200 });
        check(
          doc._id === _id && doc._rev === _rev && doc.stages.length === 10,
          'the trip is whole',
        );
      }),
      verify: async () => {},
    }),

    createItems: (db: string, connections: number) =>
      adding(db, (count) =>
        perConnection(connections, async (call, _, n) => {
          const body = itemDoc(listId, n);
          check(
            (await call<Written>({ method: 'POST', path: db, body, status: 201 })).id === body._id,
            'the item has its id',
          );
          count(1);
        }),
      ),

    pushItems: (db: string) =>
      adding(db, (count) => [
        async () =>
          count(
            (
              await store(
                db,
                times(pushSize, (n) => itemDoc(listId, n)),
              )
            ).length,
          ),
      ]),

    pushSingly: (db: string, connections: number) =>
      adding(db, (count) =>
        perConnection(connections, async (call, _, n) =>
          count((await store(db, [itemDoc(listId, n)], call)).length),
        ),
      ),

    readFeed(db: string, stored: number): Side {
      let [since, seen] = ['0', new Set<string>()];
      async function step() {
        const path = `${db}/_changes?include_docs=true&limit=${feedPageSize}&seq_interval=${feedPageSize}&since=${since}`;
        const page = await bulk.call<{
          results: { doc: { _id: string } }[];
          last_seq: string;
          pending: number;
        }>({ method: 'GET', path, status: 200 });
        for (const { doc } of page.results) seen.add(doc._id);
        check(
          page.pending > 0 ? page.results.length === feedPageSize : seen.size === stored,
          'a fill has every item',
        );
        [since, seen] = page.pending > 0 ? [page.last_seq, seen] : ['0', new Set()];
        return page.results.length;
      }
      return { steps: [step], verify: async () => {} };
    },

    async close() {
      for (const path of databases) await admin.call({ method: 'DELETE', path, status: 200 });
    },
  };
}

export type Couch = Awaited<ReturnType<typeof openCouch>>;
