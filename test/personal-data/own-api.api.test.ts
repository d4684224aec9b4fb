import { systemActor } from 'pawl/server';
import { v7 } from 'uuid';
import { expect, test } from 'vitest';
import { deleteTenant } from '../../src/server/features/personal-data/delete-tenant.js';
import { keepingFor, prune } from '../../src/server/features/pruning/prune.js';
import { agencyApi, contacts } from '../references/agency/api.js';
import { useServer } from '../support/server.js';
import { erase, exportOf, succeeds, tablesWith } from './support.js';

/** A provider whose tokens are `tenant.user.role`. */
function authenticate(token) {
  const [tenant, user, role] = token.split('.');
  return { tenant, user, role, name: `Provided ${user}` };
}

const server = useServer({ api: async () => ({ ...(await agencyApi()), authenticate }) });
const listed = async (caller, path) => (await caller.get(path)).body.items;
const purge = (admin, kind, { id }) => admin.post(`/records/${kind}/${id}/purge`);
const codeOf = async (call) => (await call).body.code;
const addLetter = ({ tenantId }, lines, data) =>
  server.sql(
    'insert into letters (tenant_id, lines, data) values ($1, array(select json_array_elements_text($2::json)), $3::json)',
    tenantId,
    JSON.stringify(lines),
    JSON.stringify(data),
  );

test('a purge finds copies in the records, children, plain tables, jobs and review items that refer to it', async () => {
  const [owner, stranger] = [await server.tenant(), await server.tenant()];
  const other = await owner.colleague();
  const [fullName, mail] = ["Séan O'Hara (Jr.)", 'sean+x@example.org'];
  const sean = await owner.create('/contacts', { fullName, mail });
  const task = await other.create('/tasks', {
    title: `Ring ${fullName.toUpperCase()}, not no${mail}`,
    calls: [{ to: mail }],
    steps: [{ text: `Write to ${mail}.` }, { withId: sean.id, text: 'Ask about the operation' }],
  });
  await addLetter(owner, [`Dear ${fullName},`, 'Hello'], { [mail]: 1, to: sean.id });
  await server.sql(
    "insert into pawl.jobs (tenant_id, name, payload, correlation_id, run_at, last_error) values ($1, 'mail', $2::json, '', null, $3)",
    owner.tenantId,
    JSON.stringify({ to: mail, contactId: sean.id }),
    `No mailbox\n${mail}`,
  );
  await server.kernel.contextOf(systemActor(owner.tenantId)).write({
    name: 'check',
    locks: contacts.read(sean.id),
    apply(_, { review }) {
      review({
        type: 'odd',
        detail: `${fullName} is odd.`,
        recordId: sean.id,
        data: { address: '5 Quiet Lane' },
      });
    },
  });
  await stranger.create('/projects', { title: 'sean+x@example.org elsewhere' });

  expect(await succeeds(purge(owner, 'contacts', sean))).toMatchObject({
    deleted: 1,
    remaining: { count: 0, tables: [] },
  });
  for (const text of ["O'Hara", 'Quiet Lane', 'the operation'])
    expect(await tablesWith(server, text), text).toEqual([]);
  const mark = sean.id.slice(-8);
  const erased = 'erased@x.invalid';
  expect(await listed(other, '/tasks')).toMatchObject([
    {
      id: task.id,
      title: `Ring [erased ${mark}], not no${mail}`,
      calls: [{ to: erased }],
      steps: [{ text: `Write to ${erased}.` }],
    },
  ]);
  expect(
    await server.sql(
      'select to_json(lines) as lines, data from letters where tenant_id = $1',
      owner.tenantId,
    ),
  ).toEqual([{ lines: [`Dear [erased ${mark}],`, 'Hello'], data: { [erased]: 1, to: sean.id } }]);
  expect(await tablesWith(server, mail)).toEqual(['pawl.trail', 'projects', 'tasks']);
});

test('an erasure leaves a unique or checked column as it is, and reports it', async () => {
  const owner = await server.tenant();
  const { id } = await owner.create('/users', {
    email: 'una@example.com',
    name: 'Una Ique',
    password: 'a-long-password',
  });
  const project = await owner.create('/projects', { title: 'For Una Ique' });
  await addLetter(owner, ['Dear Una Ique'], { from: 'Una Ique' });
  const ours = `tenant_id = '${owner.tenantId}'`;
  await server.sql(`create unique index one_title on projects (lower(title)) where ${ours}`);
  await server.sql(
    `alter table letters add constraint polite check (not ${ours} or lines[1] = 'Dear Una Ique')`,
  );

  expect((await erase(owner, id)).remaining).toEqual({
    count: 1,
    records: [{ kind: 'projects', id: project.id }],
    tables: ['letters'],
  });
  expect(await listed(owner, '/projects')).toMatchObject([{ title: 'For Una Ique' }]);
  expect(await server.sql(`select data from letters where ${ours}`)).toEqual([
    { data: { from: '[erased]' } },
  ]);
  await server.sql('drop index one_title');
  await server.sql('alter table letters drop constraint polite');
});

test('a namesake keeps their name, and a common word stays where nothing links it to the person', async () => {
  const owner = await server.tenant();
  const contact = (fullName) => owner.create('/contacts', { fullName });
  const [first, second, may] = [
    await contact('John Smith'),
    await contact('John Smith'),
    await contact('May'),
  ];
  const tasks = [
    await owner.create('/tasks', { title: 'Pay John Smith', contactId: first.id }),
    await owner.create('/tasks', { title: 'Bill John Smith', contactId: second.id }),
    await owner.create('/tasks', { title: 'May may see the Mayor', contactId: may.id }),
    await owner.create('/tasks', { title: 'Due in May' }),
  ];
  const { remaining } = await succeeds(purge(owner, 'contacts', first));
  await succeeds(purge(owner, 'contacts', may));

  expect(remaining.records).toEqual([
    { kind: 'contacts', id: second.id },
    { kind: 'tasks', id: tasks[1].id },
  ]);
  expect(
    (await listed(owner, '/tasks')).map(({ title }) => title.replace(/ \w{8}\]/, ']')),
  ).toEqual(['Pay [erased]', 'Bill John Smith', '*** may see the Mayor', 'Due in May']);
  expect((await owner.get(`/trail/contacts/${second.id}`)).text).toContain('John Smith');
});

test('a purge takes the trails of a deleted record and of what went with it, and obeys references and visibility', async () => {
  const owner = await server.tenant();
  const other = await owner.colleague();
  const [project, billed] = [
    await owner.create('/projects', { title: 'Hush one' }),
    await owner.create('/projects', {}),
  ];
  const hidden = await other.create('/tasks', { projectId: project.id, title: 'Hush two' });
  await other.create('/invoices', { projectId: billed.id });
  expect(await codeOf(purge(owner, 'tasks', hidden))).toBe('not_found');
  expect(await codeOf(purge(owner, 'projects', { id: v7() }))).toBe('not_found');
  expect(await codeOf(purge(owner, 'projects', billed))).toBe('still_referenced');
  expect(await codeOf(purge(owner, 'users', { id: other.userId }))).toBe('not_purgeable');

  await succeeds(owner.delete(`/projects/${project.id}`));
  expect(await tablesWith(server, 'Hush')).toEqual(['pawl.trail']);
  await succeeds(purge(owner, 'projects', project));
  expect(await tablesWith(server, 'Hush')).toEqual([]);
  expect(await codeOf(owner.post('/projects', { id: project.id }))).toBe('already_exists');
});

test("an export has the user's own records and rows, and nothing private of others", async () => {
  const owner = await server.tenant();
  const [admin, member, other] = [
    await owner.colleague('admin'),
    await owner.colleague(),
    await owner.colleague(),
  ];
  const invoice = await member.create('/invoices', {});
  await member.create('/tasks', { calls: [{ doorCode: 'hush-hush' }] });
  const theirs = await other.create('/tasks', {
    title: 'Private to another',
    calls: [{ by: member.userId }],
  });
  await addLetter(owner, ['A letter'], { userId: member.userId, refreshToken: 'very-secret' });

  const { text, lines } = await exportOf(admin, member.userId);
  expect(lines).toContainEqual(
    expect.objectContaining({ type: 'record', kind: 'invoices', id: invoice.id }),
  );
  expect(lines).toContainEqual({ type: 'mention', kind: 'tasks', id: theirs.id });
  expect(text).toContain('A letter');
  expect(text).not.toMatch(/Private to another|very-secret|hush-hush/);
  expect((await listed(owner, `/audit?recordId=${member.userId}`))[0]).toMatchObject({
    operation: 'exportUser',
    userId: admin.userId,
  });
  expect(await codeOf(admin.post(`/users/${owner.userId}/export`))).toBe('forbidden');
});

test('only a disabled user is erased, an owner only by an owner, and nobody is named again', async () => {
  const owner = await server.tenant();
  const [admin, { userId }] = [await owner.colleague('admin'), await owner.colleague('owner')];
  expect(await codeOf(owner.post(`/users/${userId}/erase`))).toBe('user_enabled');
  await succeeds(owner.patch(`/users/${userId}`, { disabled: true }));
  expect(await codeOf(admin.post(`/users/${userId}/erase`))).toBe('forbidden');
  await erase(owner, userId);
  expect((await owner.get(`/users/${userId}`)).body).toMatchObject({
    email: null,
    disabled: true,
    erasedAt: expect.any(String),
  });
  expect(await codeOf(owner.patch(`/users/${userId}`, { name: 'Someone' }))).toBe('user_erased');
  expect(await codeOf(owner.put(`/users/${userId}/email`, { email: 'back@example.com' }))).toBe(
    'no_email',
  );
});

test('what a device handed in goes with its user once it is resolved, and an open item only loses the email', async () => {
  const owner = await server.tenant();
  const member = await owner.colleague();
  const [device, email] = [await member.device(), `${member.userId}@example.com`];
  await succeeds(owner.patch(`/users/${member.userId}`, { disabled: true }));
  const titles = ['A diary entry', `Unpaid, ask ${email}`];
  await device.send(
    titles.map((title) => device.queue({ operationId: 'createTask', body: { id: v7(), title } })),
  );
  const items = await listed(owner, '/review-items');
  const resolved = items.find(({ data }) => data.body.title === titles[0]);
  await succeeds(owner.post(`/review-items/${resolved.id}/resolve`, {}));

  await erase(owner, member.userId);
  for (const text of ['A diary entry', email])
    expect(await tablesWith(server, text), text).toEqual([]);
  expect((await owner.get('/review-items?status=open')).text).toContain('Unpaid, ask erased-');
});

test("a provider's user stays out after an erasure, returns only as a new user, and a deleted tenant stays out", async () => {
  const [owner, member] = [server.as('firm.boss.owner'), server.as('firm.wilhelmina.member')];
  const { user, tenant } = await succeeds(member.get('/me'));
  await member.create('/invoices', {});
  await member.create('/tasks', {});
  await erase(owner, user.id);
  expect((await member.get('/me')).status).toBe(401);
  expect(await tablesWith(server, 'wilhelmina')).toEqual([]);

  await succeeds(owner.patch(`/users/${user.id}`, { disabled: false }));
  const again = await succeeds(member.get('/me'));
  expect(again.user.id).not.toBe(user.id);
  expect(await listed(member, '/tasks')).toEqual([]);

  await deleteTenant(server.kernel.store, tenant.id);
  expect((await owner.get('/me')).body.detail).toBe('This tenant was deleted.');
  expect(await tablesWith(server, tenant.id)).toEqual(['pawl.deleted_ids']);
});

test('an email changes with the password or by an admin, and ends other sessions', async () => {
  const owner = await server.tenant();
  const [password, admin] = ['a-long-password', await owner.colleague('admin')];
  const { id } = await owner.create('/users', { email: 'first@example.com', password });
  const signIn = (email) => server.as().post('/sessions', { email, password });
  const [here, there] = [
    server.as((await signIn('first@example.com')).body.token),
    server.as((await signIn('first@example.com')).body.token),
  ];
  const change = (email, currentPassword = password) =>
    here.put('/me/email', { email, currentPassword });
  expect(await codeOf(change('second@example.com', 'a wrong one'))).toBe('forbidden');
  expect(await codeOf(change(`${owner.userId}@EXAMPLE.com`))).toBe('already_exists');
  expect((await there.get('/me')).status).toBe(200);

  await succeeds(change('Second@example.com'));
  expect([(await here.get('/me')).body.user.email, (await there.get('/me')).status]).toEqual([
    'second@example.com',
    401,
  ]);
  const set = (userId) => admin.put(`/users/${userId}/email`, { email: 'third@example.com' });
  expect([await codeOf(set(owner.userId)), await codeOf(set(admin.userId))]).toEqual([
    'forbidden',
    'own_account',
  ]);
  await succeeds(set(id));
  expect([(await here.get('/me')).status, (await signIn('third@example.com')).status]).toEqual([
    401, 201,
  ]);
});

test("an owner limits how long the tenant's trail is kept", async () => {
  const [owner, neighbour] = [await server.tenant(), await server.tenant()];
  const [old, recent, foreign] = [
    await owner.create('/projects', {}),
    await owner.create('/projects', {}),
    await neighbour.create('/projects', {}),
  ];
  const age = ({ id }, days) =>
    server.sql(
      "update pawl.trail set at = now() - $2::int * interval '1 day' where record_id = $1",
      id,
      days,
    );
  await Promise.all([age(old, 31), age(recent, 29), age(foreign, 31)]);
  const admin = await owner.colleague('admin');
  expect(await codeOf(admin.patch('/tenant', { trailRetentionDays: 30 }))).toBe('forbidden');
  expect(await succeeds(owner.patch('/tenant', { trailRetentionDays: 30 }))).toMatchObject({
    trailRetentionDays: 30,
  });

  await prune(server.kernel.store.db, keepingFor(0));
  const entries = async (caller, { id }) => (await listed(caller, `/trail/projects/${id}`)).length;
  expect([
    await entries(owner, old),
    await entries(owner, recent),
    await entries(neighbour, foreign),
  ]).toEqual([0, 1, 1]);
});
