import { fileURLToPath } from 'node:url';
import { sql } from 'drizzle-orm';
import {
  defineJob,
  defineKind,
  defineModule,
  events,
  increment,
  list,
  mergePatch,
  read,
  refusal,
  runJob,
  violation,
  write,
} from 'pawl/server';
import { readContract } from '../../../src/cli/contract/read-contract.js';
import { cardsTable, notesTable, readersTable } from './tables.js';

export const notes = defineKind({
  name: 'notes',
  table: notesTable,
  children: { readers: { table: readersTable, parent: 'noteId' } },
  visibleTo: ({ userId }) => sql`${notesTable.ownerId} = ${userId} or exists (
    select from ${readersTable} where ${readersTable.noteId} = ${notesTable.id} and ${readersTable.id} = ${userId})`,
  mayWrite: (actor, note) => note.ownerId === actor.userId,
  scope: ['areaId'],
  // All of it, so that only the schema keeps `ownerId` out of answers.
  present: (note) => note,
});

export const cards = defineKind({ name: 'cards', table: cardsTable, present: (card) => card });

const retitle = defineJob('retitle');

const faults = {
  increment: (note) => increment(note),
  crash() {
    throw new Error('on purpose');
  },
  outage() {
    throw refusal('service_unavailable', 'On purpose.');
  },
  inPlace(note) {
    note.title = 'changed in place';
    return note;
  },
  badColumn: (note) => ({ ...note, areaId: 'not a UUID' }),
  noValue: (note) => ({ ...note, title: undefined }),
  async: async (note) => note,
  unlistedJob: (_, unit) => unit.enqueue(defineJob('unlisted'), {}),
  targeted: (note) => ({ ...note, title: `${note.title}!` }),
  job: (note, unit) => unit.enqueue(retitle, note.id),
  jobThenRefuse(note, unit) {
    unit.enqueue(retitle, note.id);
    throw violation('on_purpose', 'On purpose.');
  },
};

const contract = await readContract(fileURLToPath(new URL('openapi.yaml', import.meta.url)));

/** `hooks.prepare` runs for a title that starts with "slow", and `hooks.job` before each job. */
export const labApi =
  (hooks = {}) =>
  () => {
    const note = ({ params }) => notes.byId(params.noteId);
    const handlers = {
      listNotes: list({ of: notes }),
      getNote: read({ record: note }),
      followNote: events({ record: note }),
      createNote: write({
        locks: ({ body }) => notes.create(body.id),
        apply: ({ body, actor }, blank, { now }) => ({
          title: '',
          dueAt: now,
          areaId: null,
          ...body,
          ...blank,
          ownerId: actor.userId,
          readers: [],
        }),
      }),
      editNote: write({
        locks: note,
        prepareWhen: ({ body }) => !!body.title?.startsWith('slow'),
        prepare: async () => hooks.prepare?.(),
        apply({ body }, note) {
          if (body.title === 'against the rules')
            throw violation('bad_title', 'Not that title.', '/title');
          if (body.title === 'forgetful') return mergePatch(note, body);
          return increment(increment(mergePatch(note, body)));
        },
      }),
      deleteNote: write({ locks: note, apply: () => null }),
      shareNote: write({
        locks: note,
        apply: ({ params }, note) => ({
          ...note,
          readers: [
            ...note.readers.filter(({ id }) => id !== params.userId),
            { id: params.userId },
          ],
        }),
      }),
      unshareNote: write({
        locks: note,
        apply: ({ params }, note) => ({
          ...note,
          readers: note.readers.filter(({ id }) => id !== params.userId),
        }),
      }),
      misbehave: write({
        locks: note,
        apply: ({ params }, note, unit) => faults[params.fault](note, unit),
      }),
      listCards: list({ of: cards }),
      getCard: read({ record: ({ params }) => cards.read(params.cardId) }),
      createCard: write({
        locks: ({ body }) => cards.create(body.id),
        apply: ({ body }, blank) => ({ ...blank, text: body.text }),
        upgrades: {
          2: ({ params, body }) => ({ params, body: { id: body.id, text: body.label } }),
        },
      }),
      // Not idempotent on purpose: a repeat or a reordering shows in the text.
      appendToCard: write({
        locks: ({ params }) => cards.byId(params.cardId),
        apply: ({ body }, card) => ({ ...card, text: card.text + body.text }),
      }),
      deleteCard: write({ locks: ({ params }) => cards.byId(params.cardId), apply: () => null }),
    };
    const job = runJob(retitle, async (id, { write }) => {
      await hooks.job?.();
      await write({
        name: 'retitle',
        locks: notes.find(id),
        apply: (note) => note && increment({ ...note, title: 'by the job' }),
      });
    });
    const migrations = new URL('drizzle', import.meta.url);
    return {
      contract: structuredClone(contract),
      modules: [
        defineModule({ name: 'lab', migrations, kinds: [notes, cards], handlers, jobs: [job] }),
      ],
    };
  };

export const quietly = { PAWL_LOG_LEVEL: 'silent' };
