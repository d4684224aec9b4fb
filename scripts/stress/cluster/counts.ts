import { type ClusterFinding, type ClusterHistory, lostCommits } from './check.js';

interface Observed {
  serversKilled: number;
  serverErrors: number;
  compared: { replicas: number; rows: number };
}

/** What a run did and found, by the label to print. */
export function countsOf(history: ClusterHistory, findings: ClusterFinding[], observed: Observed) {
  const { writes, switchovers, failovers } = history;
  const lost = lostCommits(history);
  const refused = writes.filter(({ outcome }) => outcome === 'refused');
  const found = (...types: ClusterFinding['type'][]) =>
    findings.filter(({ type }) => types.includes(type)).length;
  const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
  const lostAndShown = lost.filter(({ outcome }) => outcome === 'refused').length;
  const stored = new Set(history.trail.map(({ correlationId }) => correlationId));
  return {
    'Servers killed': observed.serversKilled,
    'Planned switchovers': switchovers.length,
    'Primaries killed': failovers.length,
    'Writes acknowledged': writes.filter(({ acknowledgedAtMs }) => acknowledgedAtMs).length,
    'Edits refused as stale or blocked': refused.length - found('wrong refusal'),
    'Acknowledged writes that a failover lost': lost.length,
    '  applied again': lost.filter(({ id }) => stored.has(id)).length,
    '  shown as refused': lostAndShown,
    'Replicas refilled after a failover': sum(failovers.map(({ refills }) => refills)),
    'Uncontested edits around a switchover': sum(switchovers.map((s) => s.uncontestedEdits.length)),
    '  refused': found('refused by a switchover'),
    'Replicas refilled after a switchover': sum(switchovers.map(({ refills }) => refills)),
    "Replicas compared with the server's list": observed.compared.replicas,
    '  rows in them': observed.compared.rows,
    'Phantom rows': found('phantom row'),
    'Missing or stale rows': found('missing row', 'stale row'),
    'Lost writes': found('lost write'),
    'Lost updates': found('lost update'),
    Duplicates: found('duplicate'),
    Reorderings: found('reordering'),
    'Responses with 500': observed.serverErrors,
    'Writes resumed after a switchover, ms': switchovers.map((s) => s.resumedMs).join(', '),
    'Writes resumed after a failover, ms': failovers.map((f) => f.resumedMs).join(', '),
    'Findings of any kind': findings.length,
  };
}
