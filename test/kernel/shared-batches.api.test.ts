import { increment, systemActor } from 'pawl/server';
import { v7 } from 'uuid';
import { beforeEach, describe, expect, test } from 'vitest';
import { createMutation } from '../../src/server/engine/mutation.js';
import { useServer } from '../support/server.js';
import { cards, labApi, notes, quietly } from './lab/api.js';

const server = useServer({ api: labApi(), env: quietly });
let owner, colleague, id;

beforeEach(async () => {
  owner = await server.tenant();
  colleague = await owner.colleague();
  id = v7();
});

// Writes that are started in one turn of the event loop share a transaction.
const contextOf = ({ tenantId, userId }) =>
  server.kernel.contextOf({ ...systemActor(tenantId), userId, role: 'member', via: 'session' });

const appendTo = (user, text, ownerId = user.userId) =>
  contextOf(user).write({
    name: 'appendTo',
    locks: notes.upsert(id),
    apply: ({ existing, blank }, { now }) =>
      existing
        ? increment({ ...existing, title: existing.title + text })
        : { ...blank, title: text, dueAt: now, areaId: null, ownerId, readers: [] },
  });
const title = async (user) => (await user.get(`/notes/${id}`)).body.title;
const outcomes = async (...writes) =>
  (await Promise.allSettled(writes)).map(({ reason }) => reason?.problem.code ?? 'applied');

describe('G4: an upsert in a shared transaction', () => {
  test('does not overwrite a private record that another write has loaded', async () => {
    await appendTo(owner, 'a');
    const both = await outcomes(appendTo(owner, 'b'), appendTo(colleague, 'x'));
    expect([both, await title(owner)]).toEqual([['applied', 'already_exists'], 'ab']);
  });

  test('builds on a record that another user has just created for it', async () => {
    await Promise.all([appendTo(owner, 'a', colleague.userId), appendTo(colleague, 'b')]);
    expect(await title(colleague)).toBe('ab');
  });
});

test('a thenLocks that mints an id fails by name, and does not run batches for ever', async () => {
  let rounds = 0;
  const thenLocks = () => {
    if (++rounds > 100) throw new Error('It never ends.');
    return { card: cards.create() };
  };
  const mutation = createMutation({
    name: 'mintLate',
    spec: { locks: () => ({}), thenLocks, apply: () => ({}) },
    input: { params: {}, query: {}, actor: systemActor(owner.tenantId) },
    guard: 'own',
    correlationId: id,
  });
  await expect(server.kernel.submit(mutation)).rejects.toThrow(/thenLocks of mintLate/);
});
