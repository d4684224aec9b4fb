import { type Handlers, list, mergePatch, read, write } from 'pawl/server';
import type { operations } from '../../../generated/schema.js';
import { lists } from '../kinds.js';

export const listHandlers = {
  listLists: list({ of: lists }),

  getList: read({ record: ({ params }) => lists.read(params.listId) }),

  createList: write({
    locks: ({ body }) => lists.create(body.id),
    apply: ({ body }, blank) => ({ ...blank, name: body.name }),
  }),

  updateList: write({
    locks: ({ params }) => lists.byId(params.listId),
    apply: ({ body }, found) => mergePatch(found, body),
  }),

  deleteList: write({
    locks: ({ params }) => lists.byId(params.listId),
    apply: () => null,
  }),
} satisfies Handlers<operations>;
