// Only compiled.
import { createClient } from 'pawl/client';
import type { components, paths } from './generated/schema.js';

// @ts-expect-error The contract has a prefix, so the client must be told.
createClient<paths>({ baseUrl: '' });
// @ts-expect-error It is another.
createClient<paths>({ baseUrl: '', kernelPrefix: '/other' });
const client = createClient<paths>({ baseUrl: '', kernelPrefix: '/pawl' });

const customer = await client.POST('/users', { body: { username: 'ann' } });
customer.data satisfies components['schemas']['User'] | undefined;
customer.data?.username satisfies string | undefined;
const me = await client.GET('/pawl/me');
me.data?.user satisfies components['schemas']['PawlUser'] | undefined;
// @ts-expect-error It has moved.
await client.GET('/me');
