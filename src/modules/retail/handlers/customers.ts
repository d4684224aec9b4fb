import { type Handlers, increment, list, mergePatch, read, write } from 'pawl/server';
import type { operations } from '../../../generated/schema.js';
import { customers } from '../kinds.js';

export const customerHandlers = {
  listCustomers: list({ of: customers }),
  getCustomer: read({ record: ({ params }) => customers.read(params.customerId) }),
  createCustomer: write({
    locks: ({ body }) => customers.create(body.id),
    apply: ({ body }, blank) => ({ email: null, phone: null, notes: null, ...body, ...blank }),
  }),
  updateCustomer: write({
    locks: ({ params }) => customers.byId(params.customerId),
    apply: ({ body }, customer) => increment(mergePatch(customer, body)),
  }),
} satisfies Handlers<operations>;
