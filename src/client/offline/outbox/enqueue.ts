import { v7 } from 'uuid';
import {
  amountOf,
  type Cap,
  fitsCap,
  type Problem,
  type WriteInput,
} from '../../../protocol/index.js';
import { bodyText } from '../../body-text.js';
import type { QueueableOperation } from '../contract.js';
import { blocked, capReached, localProblem, locked, notRefused } from '../problems.js';
import type { CapSpend, Entry, OutboxEvent } from './events.js';
import { type Outbox, spendsOn } from './outbox.js';
import { parseAfterTag } from './tags.js';

/** A write as the app asks for it. */
export interface WriteRequest extends WriteInput {
  operationId: string;
  /** Set if the input is that of another version of the app. */
  operationVersion?: number;
  ifMatch?: string;
  /** The id of the refused write that this one resubmits. */
  replaces?: string;
}

/** A write that is ready to be stored. */
export interface NewWrite extends Pick<WriteRequest, 'replaces'> {
  entry: Entry;
  /** The device that was signed in when the write was made. */
  deviceId: string;
  /** Set if the write is accepted without asking the server, and so must fit this cap. */
  cap?: Cap;
}

function parseIfMatch(
  ifMatch: string | undefined,
  { guarded }: QueueableOperation,
): { after?: string; version?: number; error?: Problem } {
  if (ifMatch === undefined) {
    const detail = 'This write needs If-Match: the tag of the read that its user saw.';
    return guarded ? { error: localProblem('precondition_required', detail) } : {};
  }
  const [after, version] = [parseAfterTag(ifMatch), /^"(\d{1,16})"$/.exec(ifMatch)?.[1]];
  if (after) return { after };
  if (version) return { version: Number(version) };
  const detail = `A queued write takes the tag of a read, or a version such as "7", and not ${ifMatch}.`;
  return { error: localProblem('invalid_if_match', detail) };
}

/** A copy as the wire would carry it, with the id of what it creates. The app may go on editing its own. */
export function copyOf<Input extends WriteInput>(input: Input, idField: string | undefined): Input {
  const copy = JSON.parse(bodyText(input));
  if (idField) copy.body = { ...copy.body, [idField]: copy.body?.[idField] || v7() };
  return copy;
}

/** Turns a checked request into an outbox entry, with its id, its time and its precondition. */
export function createEntry(
  request: WriteRequest,
  operation: QueueableOperation,
  outbox: Outbox,
  nowMs: number,
): Entry | { error: Problem } {
  const { operationId, params, body, dependsOn } = request;
  // The server never sees a cancelled write, so only the client can block what depends on one.
  if (dependsOn?.some((id) => (outbox.outcomeOf(id)?.outcome ?? 'applied') !== 'applied'))
    return { error: blocked() };
  const { error, ...precondition } = parseIfMatch(request.ifMatch, operation);
  if (error) return { error };
  const { clock, serverMs = 0 } = outbox.anchor ?? {};
  const elapsedMs = Math.max(0, nowMs - serverMs);
  return {
    mutation: {
      id: v7(),
      operationId,
      operationVersion: request.operationVersion ?? operation.version,
      params,
      body,
      ...precondition,
      dependsOn,
      clock,
      elapsedMs,
    },
    atMs: serverMs + elapsedMs,
    newId: operation.newId && (body as Record<string, string>)[operation.newId],
    money: operation.money,
    droppable: operation.droppable,
    touches: [operation.on?.[0], operation.creates].filter((name) => name !== undefined),
  };
}

/** What a write would spend of its cap, or undefined if the earlier `spends` leave too little. */
export function spendWithin(cap: Cap, spends: readonly CapSpend[], entry: Entry, nowMs: number) {
  const { id, operationId, body } = entry.mutation;
  // Another tab's sync may have set the time back since the write was made, and the spends with it.
  const atMs = Math.min(entry.atMs, nowMs);
  const spend = { id, operationId, atMs, amount: amountOf(cap, body), windowMs: cap.windowMs };
  return fitsCap(cap, spendsOn(operationId, spends), spend) ? spend : undefined;
}

/**
 * Returns the events that queue `writes`, and a problem for each write that may not be queued.
 * The vault calls it again if another tab has committed first, so a cap holds across all tabs.
 */
export function planEnqueue(
  writes: readonly NewWrite[],
  outbox: Outbox,
  deviceId: string,
  nowMs: number,
) {
  const events: OutboxEvent[] = [];
  const problems = new Map<NewWrite, Problem>();
  const spends = [...outbox.spends];
  const replaced = new Set<string>();
  for (const write of writes) {
    const { entry, cap, replaces } = write;
    const spend = cap && spendWithin(cap, spends, entry, nowMs);
    if (write.deviceId !== deviceId) problems.set(write, locked());
    else if (cap && !spend) problems.set(write, capReached(cap));
    else if (replaces && (!outbox.refused.has(replaces) || replaced.has(replaces)))
      problems.set(write, notRefused());
    if (problems.has(write)) continue;
    events.push({ type: 'queued', entry });
    if (spend) {
      spends.push(spend);
      events.push({ type: 'flagged', spend });
    }
    if (replaces) {
      replaced.add(replaces);
      events.push({ type: 'dismissed', id: replaces });
    }
  }
  return { events, problems };
}
