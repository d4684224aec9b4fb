import { expect, test } from 'vitest';
import { checkCluster, compareReplica, lostCommits } from '../../scripts/stress/cluster/check.js';
import { countsOf } from '../../scripts/stress/cluster/counts.js';

const floor = 1e15;

/**
 * `before` is queued across a switchover. A failover then loses `lost` and `sale`. `rival` is
 * applied first on the new primary, so `lost` is shown as refused, and `sale` comes back.
 */
function soundHistory() {
  const write = (id, acknowledgedAtMs, more) => ({
    id,
    device: 0,
    recordId: 'customer',
    outcome: 'applied',
    fields: { notes: id },
    acknowledgedAtMs,
    ...more,
  });
  const entry = (correlationId, atMs, version, recordId = 'customer') => ({
    correlationId,
    recordId,
    version,
    at: new Date(atMs).toISOString(),
  });
  const refused = { outcome: 'refused', refusal: 'version_mismatch' };
  return {
    writes: [
      write('create', 10),
      write('before', 20, { seq: 1, basedOn: 'create' }),
      write('lost', 30, { seq: 2, basedOn: 'before', ...refused }),
      write('sale', 30, { seq: 3, recordId: 'sale', fields: { total: 5 } }),
      write('rival', 50, { device: 1, seq: 1, basedOn: 'before' }),
    ],
    trail: [
      entry('create', 9, 1),
      entry('before', 20, 2),
      entry('rival', 49, floor),
      entry('sale', 60, floor, 'sale'),
    ],
    records: [
      { id: 'customer', notes: 'rival' },
      { id: 'sale', total: 5 },
    ],
    switchovers: [{ resumedMs: 1, refills: 0, writes: ['before'], uncontestedEdits: ['before'] }],
    failovers: [
      { resumedMs: 2, refills: 3, writes: ['lost', 'sale', 'rival'], doomedRows: ['doomed'] },
    ],
  };
}

test('a failover has no finding if each lost write comes back or is shown as refused', () => {
  const history = soundHistory();
  expect(checkCluster(history)).toEqual([]);
  expect(lostCommits(history).map(({ id }) => id)).toEqual(['lost', 'sale']);
});

test.each([
  ['lost write', 'lost', ({ writes }) => Object.assign(writes[2], { outcome: 'applied' })],
  ['lost write', 'sale', ({ trail }) => trail.pop()],
  ['duplicate', 'sale', ({ trail }) => trail.push(trail[3])],
  ['reordering', 'sale', ({ writes }) => Object.assign(writes[1], { seq: 4 })],
  // Its author saw the lost version, whose number the new primary has given again.
  ['lost update', 'rival', ({ writes }) => Object.assign(writes[4], { basedOn: 'lost' })],
  ['lost update', 'rival', ({ trail }) => Object.assign(trail[2], { version: 2 })],
  ['wrong refusal', 'lost', ({ writes }) => Object.assign(writes[2], { refusal: 'not_found' })],
  ['wrong refusal', 'lost', ({ writes }) => delete writes[2].basedOn],
  ['refused by a switchover', 'lost', (h) => h.switchovers[0].uncontestedEdits.push('lost')],
  ['lost by a switchover', 'sale', (h) => h.switchovers[0].writes.push('sale')],
  ['refilled by a switchover', undefined, (h) => Object.assign(h.switchovers[0], { refills: 1 })],
  ['failover that lost nothing', undefined, (h) => h.failovers[0].writes.splice(0, 2)],
  ['failover that lost nothing', undefined, ({ records }) => records.push({ id: 'doomed' })],
])('a doctored history of a cluster shows: %s (%#)', (type, write, doctor) => {
  const history = soundHistory();
  doctor(history);
  expect(checkCluster(history)).toEqual([{ type, write }]);
});

const row = (id, title = id) => ({ id, title, lines: [{ total: 1 }] });

test.each([
  [[row('b'), row('a')], []],
  [[row('a'), row('b'), row('c')], [{ type: 'phantom row', row: 'c' }]],
  [[row('a'), row('b'), row('b')], [{ type: 'phantom row', row: 'b' }]],
  [[row('a')], [{ type: 'missing row', row: 'b' }]],
  [[row('a'), row('b', 'old')], [{ type: 'stale row', row: 'b' }]],
])("a replica must hold exactly the server's rows, in any order (%#)", (held, findings) => {
  expect([...compareReplica(held, [row('a'), row('b')])]).toEqual(findings);
});

test('the counts tell the lost writes that came back from those that vanished', () => {
  const history = soundHistory();
  const observed = { serversKilled: 2, serverErrors: 0, compared: { replicas: 1, rows: 2 } };
  const counts = () => countsOf(history, checkCluster(history), observed);
  const lost = { 'Acknowledged writes that a failover lost': 2, '  shown as refused': 1 };
  expect(counts()).toMatchObject({ ...lost, '  applied again': 1, 'Lost writes': 0 });
  history.trail.pop();
  expect(counts()).toMatchObject({ ...lost, '  applied again': 0, 'Lost writes': 1 });
});
