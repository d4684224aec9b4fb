import {
  type Actor,
  type Handlers,
  list,
  mergePatch,
  read,
  requirePermission,
  write,
} from 'pawl/server';
import type { operations } from '../../../generated/schema.js';
import { items, lists } from '../kinds.js';
import { newItem, withAssignee, withDeadline } from '../rules/items.js';
import { itemsTable } from '../tables.js';

const theItem = ({ params }: { params: { itemId: string } }) => items.byId(params.itemId);

/** An app may send the whole form, so the points that an item has already are no change. */
function checkPoints(actor: Actor, sent: number | undefined, current: number): void {
  if (sent !== undefined && sent !== current)
    requirePermission(actor, 'points:set', 'Setting points');
}

export const itemHandlers = {
  listItems: list({
    of: items,
    columns: { position: itemsTable.ordinal },
    // The items of one list that does not exist are a 404.
    within: ({ query: { listId } }) =>
      listId?.length === 1 ? lists.read(listId[0] as string) : undefined,
  }),

  getItem: read({ record: ({ params }) => items.read(params.itemId) }),

  createItem: write({
    locks: ({ body }) => items.create(body.id),
    apply({ body, actor }, blank) {
      checkPoints(actor, body.points, 0);
      return Object.assign(newItem(body), blank);
    },
  }),

  updateItem: write({
    locks: theItem,
    apply({ body, actor }, item) {
      checkPoints(actor, body.points, item.points);
      return mergePatch(item, body);
    },
  }),

  deleteItem: write({ locks: theItem, apply: () => null }),

  setItemDeadline: write({
    locks: theItem,
    apply: ({ body }, item) => withDeadline(item, body.deadline),
  }),

  clearItemDeadline: write({ locks: theItem, apply: (_, item) => withDeadline(item, null) }),

  assignItem: write({
    locks: theItem,
    apply: ({ body }, item) => withAssignee(item, body.assigneeId),
  }),

  unassignItem: write({ locks: theItem, apply: (_, item) => withAssignee(item, null) }),
} satisfies Handlers<operations>;
