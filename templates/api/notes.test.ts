import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startTestServer } from 'pawl/testing';
import { contract } from './generated/contract.js';
import api from './index.js';

const server = await startTestServer(api, contract);
after(server.close);

test('an edit of a version that is gone is refused', async () => {
  const { owner } = await server.addTenant();
  const { data: note } = await owner.POST('/notes', { body: { title: 'Draft' } });
  assert.ok(note);
  const params = { path: { noteId: note.id }, header: { 'If-Match': owner.tag(note.id) } };
  const first = await owner.PATCH('/notes/{noteId}', { params, body: { title: 'Mine' } });
  const second = await owner.PATCH('/notes/{noteId}', { params, body: { title: 'Yours' } });
  assert.equal(first.data?.version, 2);
  assert.equal(second.error?.code, 'version_mismatch');
});

test('a note made offline shows at once, and reaches the server later', async () => {
  const { owner } = await server.addTenant();
  const device = await owner.addDevice();

  device.goOffline();
  const made = await device.POST('/notes', { body: { title: 'On the train' } });
  assert.ok(!made.error);
  assert.equal(device.get('notes', made.id).data?.title, 'On the train');

  await device.goOnline();
  const stored = await owner.GET('/notes/{noteId}', { params: { path: { noteId: made.id } } });
  assert.equal(stored.data?.title, 'On the train');
});
