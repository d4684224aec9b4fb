import type { FastifyBaseLogger } from 'fastify';
import type { Database } from '../../db/database.js';
import { yieldToEventLoop } from '../../db/time-budget.js';
import type { ChangeListener } from '../../engine/changes.js';
import type { Edit } from '../../engine/edits.js';
import { isRestricted } from '../../model/kind-model.js';
import { channel } from '../../schema/triggers.js';

/** That something among a kind changed, and for most kinds which record. It holds no data. */
export interface Change {
  kind: string;
  id?: string;
  type?: 'changed' | 'refreshed' | 'gone';
  version?: number;
  correlationId?: string;
  operation?: string;
  /** If some who saw the record may no longer: the transaction that hid it. */
  leftIn?: string;
}

export interface Signal {
  tenantId: string;
  changes: Change[];
}

const mayLeave = ({ after, movesAudience }: Edit) => !after || movesAudience;

function changesOf(edits: readonly Edit[], transactionId: string | undefined): Change[] {
  const changes: Change[] = [];
  const named = new Set<string>();
  for (const edit of edits) {
    const { correlationId, name: operation } = edit.mutation;
    const { ref, before, after } = edit;
    const { kind, id } = ref;
    // Open streams watch the kernel's own records for the end of their credential.
    if (kind.versioned || isRestricted(kind) || kind.builtIn) {
      const type = !after ? 'gone' : after.version === before?.version ? 'refreshed' : 'changed';
      const version = (after ?? before)?.version ?? 0;
      const leftIn = mayLeave(edit) ? transactionId : undefined;
      changes.push({ kind: kind.name, id, type, version, correlationId, operation, leftIn });
    } else if (!named.has(kind.name)) {
      named.add(kind.name);
      changes.push({ kind: kind.name, correlationId });
    }
  }
  return changes;
}

/** NOTIFY takes less than 8,000 bytes. A change has about 250 at most, all of them ASCII. */
const changesPerSignal = 20;
const mostPayloadBytes = 7900;
const pauseMs = 10;

function payloadsOf(pending: Map<string, Change[]>): string[] {
  const payloads: string[] = [];
  let open = '';
  for (const [tenantId, changes] of pending) {
    for (let start = 0; start < changes.length; start += changesPerSignal) {
      const signal = JSON.stringify({
        tenantId,
        changes: changes.slice(start, start + changesPerSignal),
      });
      if (open && open.length + signal.length > mostPayloadBytes) {
        payloads.push(`[${open}]`);
        open = '';
      }
      open += open ? `,${signal}` : signal;
    }
  }
  return [...payloads, `[${open}]`];
}

/**
 * Sends signals after their commit, outside its transaction: a transaction that notifies holds a
 * lock of the whole cluster while it syncs to disk. Under load, many commits share one message.
 */
export function createPublisher(db: Database, log: FastifyBaseLogger) {
  let pending = new Map<string, Change[]>();
  let sending: Promise<void> | undefined;

  async function drain() {
    // The answers of the batch go out first.
    await yieldToEventLoop();
    while (pending.size > 0) {
      const values = [channel, JSON.stringify(payloadsOf(pending))];
      pending = new Map();
      const text =
        'select pg_notify($1, payload) from json_array_elements_text($2::json) as payload';
      // Each stream's heartbeat makes up for a signal that is lost.
      await db.batch([{ text, values }]).catch((err) => log.warn({ err }, 'signals were lost'));
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
    sending = undefined;
  }

  function publish(tenantId: string, changes: Change[]) {
    const known = pending.get(tenantId);
    if (known) for (const change of changes) known.push(change);
    else pending.set(tenantId, changes);
    sending ??= drain();
  }

  const listener: ChangeListener = ({ edits }, tenantId) => {
    if (edits.length === 0) return undefined;
    let transactionId: string | undefined;
    const read = ([[id]]: [[string]]) => {
      transactionId = id;
    };
    return {
      statements: edits.some(mayLeave) ? [{ text: 'select pg_current_xact_id()::text', read }] : [],
      committed: () => publish(tenantId, changesOf(edits, transactionId)),
    };
  };

  return { listener, flush: async () => sending };
}
