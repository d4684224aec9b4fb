import { systemActor } from 'pawl/server';
import { v7 } from 'uuid';
import { expect, test } from 'vitest';
import { useServer } from '../support/server.js';
import { agencyApi, contacts, invoices, projects, tasks } from './agency/api.js';

const server = useServer({ api: agencyApi });
const asJob = ({ tenantId }) => server.kernel.contextOf(systemActor(tenantId));
const listed = async (caller, path) => (await caller.get(path)).body.items;
const trailOf = (id) =>
  server.sql(
    'select operation, user_id, after from pawl.trail where record_id = $1 order by id',
    id,
  );

test('an x-ref alone refuses the delete, and names only a kind that the caller sees a referrer of', async () => {
  const owner = await server.tenant();
  const other = await owner.colleague();
  const project = await owner.create('/projects', {});
  const part = await owner.create('/projects', { parentId: project.id });
  await other.create('/invoices', { projectId: part.id });

  const [blind, told] = [
    await owner.delete(`/projects/${project.id}`),
    await other.delete(`/projects/${project.id}`),
  ];
  expect([blind.status, blind.body.code]).toEqual([422, 'still_referenced']);
  expect(blind.text).not.toContain('invoices');
  expect(told.body.detail).toContain('among invoices');
  expect(await listed(owner, '/projects')).toHaveLength(2);
  expect(await trailOf(part.id)).toHaveLength(1);
});

test("a cascade follows chains to others' records and past a device's scope, into trail, events and replicas", async () => {
  const owner = await server.tenant();
  const other = await owner.colleague();
  const project = await owner.create('/projects', {});
  const part = await owner.create('/projects', { parentId: project.id });
  const hidden = await other.create('/tasks', {
    projectId: part.id,
    title: 'A secret',
    areaId: v7(),
  });
  const kept = await other.create('/tasks', {});
  const replica = other.replica('tasks');
  await replica.refresh();
  const stream = await other.events('/sync/events');

  const device = await owner.device({ scope: { areaId: v7() } });
  const [result] = await device.push({ operationId: 'deleteProject', params: { id: project.id } });
  expect(result.outcome).toBe('applied');

  expect(await listed(owner, '/projects')).toEqual([]);
  await replica.refresh();
  expect([...replica.rows.keys()]).toEqual([kept.id]);
  await stream.until({ type: 'gone', data: expect.objectContaining({ id: hidden.id }) });
  stream.close();
  expect((await trailOf(part.id)).at(-1)).toEqual({
    operation: 'deleteProject',
    user_id: owner.userId,
    after: null,
  });
  expect((await trailOf(hidden.id)).at(-1)).toEqual({
    operation: 'deleteProject',
    user_id: null,
    after: null,
  });
  expect((await owner.get('/audit')).text).not.toContain(hidden.id);
});

test('a push stores the refusal, takes back the cascade, and goes on', async () => {
  const owner = await server.tenant();
  const [billed, free] = [await owner.create('/projects', {}), await owner.create('/projects', {})];
  const task = await owner.create('/tasks', { projectId: billed.id });
  await owner.create('/invoices', { taskId: task.id });
  const results = await (await owner.device()).push(
    { operationId: 'createTask', body: { id: v7(), projectId: free.id } },
    { operationId: 'deleteProject', params: { id: billed.id } },
    { operationId: 'deleteProject', params: { id: free.id } },
    { operationId: 'createTask', body: { id: v7(), projectId: free.id } },
  );
  expect(results.map(({ problem }) => problem?.code)).toEqual([
    undefined,
    'still_referenced',
    undefined,
    'unknown_reference',
  ]);
  expect(await listed(owner, '/tasks')).toMatchObject([{ id: task.id }]);
});

test('ids go from columns, arrays, JSON and children, and the version moves', async () => {
  const owner = await server.tenant();
  const [{ id: gone }, { id: stays }] = [
    await owner.create('/contacts', {}),
    await owner.create('/contacts', {}),
  ];
  const task = await owner.create('/tasks', {
    contactId: gone,
    watcherIds: [stays, gone],
    calls: [{ toId: gone }, { toId: stays }, { note: 'nobody' }],
    steps: [{ withId: gone }, { withId: stays }],
  });
  const replica = owner.replica('tasks');
  await replica.refresh();

  expect((await owner.delete(`/contacts/${gone}`)).status).toBe(204);
  await replica.refresh();
  const now = replica.rows.get(task.id);
  expect(now).toMatchObject({
    contactId: null,
    watcherIds: [stays],
    calls: [{ toId: stays }, { note: 'nobody' }],
    steps: [{ withId: stays }],
    version: task.version + 1,
  });
  expect(await trailOf(task.id)).toHaveLength(2);
});

test("a column's foreign key gives the default", async () => {
  const owner = await server.tenant();
  const contact = await owner.create('/contacts', {});
  const invoice = await owner.create('/invoices', { contactId: contact.id });
  expect((await owner.delete(`/contacts/${contact.id}`)).status).toBe(204);
  expect((await trailOf(invoice.id)).at(-1)).toMatchObject({
    operation: 'deleteContact',
    after: null,
  });
});

test('a cycle ends, and a referrer that goes too refuses nothing', async () => {
  const owner = await server.tenant();
  const first = await owner.create('/projects', {});
  const second = await owner.create('/projects', { parentId: first.id });
  const invoice = await owner.create('/invoices', { projectId: second.id });
  const { write } = asJob(owner);
  await write({
    name: 'loop',
    locks: projects.byId(first.id),
    apply: (found) => ({ ...found, parentId: second.id }),
  });
  await write({
    name: 'close',
    locks: { project: projects.byId(second.id), invoice: invoices.byId(invoice.id) },
    apply: () => ({ project: null, invoice: null }),
  });
  expect(await listed(owner, '/projects')).toEqual([]);
});

test('a write may move a referrer away as it deletes, and answers with what the clearing left', async () => {
  const owner = await server.tenant();
  const [project, contact] = [
    await owner.create('/projects', {}),
    await owner.create('/contacts', {}),
  ];
  const { id } = await owner.create('/tasks', { projectId: project.id, contactId: contact.id });
  const { task } = await asJob(owner).write({
    name: 'tidy',
    locks: {
      task: tasks.byId(id),
      project: projects.byId(project.id),
      contact: contacts.byId(contact.id),
    },
    apply: ({ task }) => ({ task: { ...task, projectId: null }, project: null, contact: null }),
  });
  expect(task).toMatchObject({ projectId: null, contactId: null });
  expect(await listed(owner, '/tasks')).toMatchObject([{ id, version: task.version }]);
});

test('an id that no x-ref checks is checked at the commit', async () => {
  const owner = await server.tenant();
  const refused = await owner.post('/tasks', { steps: [{ withId: v7() }] });
  expect(refused.body).toMatchObject({
    code: 'unknown_reference',
    errors: [{ pointer: '/steps/withId' }],
  });
  expect((await owner.post('/tasks', { calls: [{ toId: 'not, an id' }] })).status).toBe(422);

  const project = await owner.create('/projects', {});
  await owner.delete(`/projects/${project.id}`);
  const late = asJob(owner).write({
    name: 'bill',
    locks: invoices.create(),
    apply: (blank) => ({ ...blank, ownerId: owner.userId, projectId: project.id }),
  });
  await expect(late).rejects.toMatchObject({ problem: { code: 'unknown_reference' } });
});

test('a cascade takes more records than one round holds', async () => {
  const owner = await server.tenant();
  const project = await owner.create('/projects', {});
  await server.sql(
    'insert into projects (id, tenant_id, parent_id) select gen_random_uuid(), $1, $2 from generate_series(1, 1200)',
    owner.tenantId,
    project.id,
  );
  expect((await owner.delete(`/projects/${project.id}`)).status).toBe(204);
  expect(await listed(owner, '/projects')).toEqual([]);
  const entries = await server.sql(
    "select from pawl.trail where tenant_id = $1 and operation = 'deleteProject'",
    owner.tenantId,
  );
  expect(entries).toHaveLength(1201);
});
