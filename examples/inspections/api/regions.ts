import { or } from 'drizzle-orm';
import { defineKind, type Handlers, list, users, write } from 'pawl/server';
import type { operations } from './generated/schema.js';
import { membersTable, regionsTable } from './tables.js';

export const regions = defineKind({
  name: 'regions',
  table: regionsTable,
  children: { members: { table: membersTable, parent: 'regionId' } },
  visibleTo: (viewer) =>
    or(
      viewer.can('regions:manage'),
      viewer.isMember(membersTable.id, { on: [membersTable.regionId, regionsTable.id] }),
    ),
  present: ({ id, name, members }) => ({ id, name, memberIds: members.map((member) => member.id) }),
});

export const regionHandlers = {
  listRegions: list({ of: regions }),

  createRegion: write({
    locks: ({ body }) => regions.create(body.id),
    apply: ({ body }, blank) => ({ ...blank, name: body.name, members: [] }),
  }),

  addRegionMember: write({
    locks: ({ params }) => ({
      region: regions.byId(params.regionId),
      user: users.read(params.userId),
    }),
    apply: (_, { region, user }) =>
      region.members.some(({ id }) => id === user.id)
        ? {}
        : { region: { ...region, members: [...region.members, { id: user.id }] } },
  }),

  removeRegionMember: write({
    locks: ({ params }) => regions.byId(params.regionId),
    apply: ({ params }, region) => ({
      ...region,
      members: region.members.filter(({ id }) => id !== params.userId),
    }),
  }),
} satisfies Handlers<operations>;
