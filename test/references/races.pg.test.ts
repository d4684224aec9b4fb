import { defineKind, systemActor } from 'pawl/server';
import { expect, test } from 'vitest';
import { startServer, useServer } from '../support/server.js';
import { agencyApi, contacts, invoices, projects, taskOptions, tasks } from './agency/api.js';

const server = useServer({ api: agencyApi });

test('writes that name a record beside its delete leave nothing dangling', async () => {
  const owner = await server.tenant();
  const { write } = server.kernel.contextOf(systemActor(owner.tenantId));
  const seen = new Set();
  async function race(round) {
    const project = await owner.create('/projects', {});
    const part = await owner.create('/projects', { parentId: project.id });
    const byRest = () =>
      owner.post('/tasks', { projectId: part.id }).then(({ body }) => body.code ?? 'created');
    const byJob = () =>
      write({
        name: 'plan',
        locks: tasks.create(),
        apply: (blank) => ({ ...blank, ownerId: owner.userId, projectId: part.id, steps: [] }),
      }).then(
        () => 'created',
        (error) => error.problem.code,
      );
    // Each writer goes on until the delete has stopped it, so some write always meets the delete.
    async function keepOn(create) {
      for (let outcome = 'created'; outcome === 'created'; seen.add(outcome))
        outcome = await create();
    }
    const writers = [byRest, round % 2 ? byJob : byRest].map(keepOn);
    await byJob();
    await expect
      .poll(async () => (await owner.delete(`/projects/${project.id}`)).status, { timeout: 15_000 })
      .toBe(204);
    await Promise.all(writers);
  }
  for (let round = 0; round < 10; round++) await race(round);
  expect(seen).toEqual(new Set(['created', 'unknown_reference']));
  expect(await server.sql('select id from tasks where tenant_id = $1', owner.tenantId)).toEqual([]);
});

test.each([
  [{ ownerId: { to: 'users', onDelete: 'clear' } }, 'tasks.ownerId cannot be cleared'],
  [{ 'steps.nothing': { to: 'users' } }, 'tasks.steps.nothing names no column'],
  [{ createdAt: { to: 'users' } }, 'tasks.createdAt names no column'],
  [{ ownerId: { to: 'people' } }, 'tasks.ownerId names the record kind "people"'],
  [{ ownerId: { to: 'users', onDelete: 'restrict' } }, 'tasks.ownerId needs an onDelete'],
])('the start refuses %j', async (references, message) => {
  const kinds = [projects, contacts, defineKind({ ...taskOptions, references }), invoices];
  await expect(
    startServer({ api: (settings) => agencyApi(settings, kinds), database: server.database }),
  ).rejects.toThrow(message);
});
