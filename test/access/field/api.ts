import { fileURLToPath } from 'node:url';
import { and, eq, exists, or, sql } from 'drizzle-orm';
import { QueryBuilder } from 'drizzle-orm/pg-core';
import { defineKind, defineModule, events, list, read, write } from 'pawl/server';
import { readContract } from '../../../src/cli/contract/read-contract.js';
import * as t from './tables.js';

const kind = (name, options) =>
  defineKind({ name, table: Reflect.get(t, name), present: (record) => record, ...options });

/** `changes` replaces options of the reports' kind, and `listing` those of their list. */
export async function fieldApi({ changes, listing } = {}) {
  const regions = kind('regions', {
    visibleTo: ({ isAdmin, isMember }) =>
      or(
        isAdmin,
        isMember(t.members.userId, {
          on: [t.members.regionId, t.regions.id],
          where: eq(t.members.active, true),
        }),
      ),
  });
  const members = kind('members', { visibleTo: ({ sees }) => sees(regions, t.members.regionId) });
  const sites = kind('sites', {
    scope: ['companyId'],
    visibleTo: ({ sees }) => sees(regions, t.sites.regionId),
  });
  const inspections = kind('inspections', {
    children: { guests: { table: t.guests, parent: 'inspectionId' } },
    visibleTo: ({ sees, userId }) => sql`${sees(sites, t.inspections.siteId)}
      or assignee_id = ${userId}
      or exists (select from guests g where g.inspection_id = ${t.inspections.id} and g.id = ${userId})`,
  });
  const photos = kind('photos', {
    visibleTo: ({ sees }) => sees(inspections, t.photos.inspectionId),
  });
  const reports = kind('reports', {
    visibleTo: ({ userId }) =>
      exists(
        new QueryBuilder()
          .select()
          .from(t.members)
          .where(and(eq(t.members.regionId, t.reports.regionId), eq(t.members.userId, userId))),
      ),
    joins: [[t.members.regionId, t.reports.regionId]],
    ...changes,
  });
  const inspection = ({ params }) => inspections.read(params.inspectionId);
  const handlers = {
    listRegions: list({ of: regions }),
    listMembers: list({ of: members }),
    listSites: list({ of: sites }),
    listInspections: list({ of: inspections }),
    listPhotos: list({ of: photos }),
    listReports: list({
      of: reports,
      where: ({ actor }) =>
        actor.role === 'member' ? eq(t.reports.authorId, actor.userId) : undefined,
      ...listing?.({ regions }),
    }),
    placeInspection: write({
      locks: ({ params }) => inspections.byId(params.inspectionId),
      apply: ({ body }, inspection) => ({ ...inspection, ...body }),
    }),
    followInspection: events({ record: inspection }),
    countPeers: read({ record: inspection, query: (_, __, db) => db.$count(t.inspections) }),
  };
  const kinds = { regions, members, sites, inspections, photos, reports };
  const migrations = new URL('drizzle', import.meta.url);
  return {
    kinds,
    contract: await readContract(fileURLToPath(new URL('openapi.yaml', import.meta.url))),
    modules: [
      defineModule({
        name: 'field',
        migrations,
        kinds: Object.values(kinds),
        tables: [t.readings],
        handlers,
      }),
    ],
  };
}
