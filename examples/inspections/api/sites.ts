import { defineKind, type Handlers, list, write } from 'pawl/server';
import type { operations } from './generated/schema.js';
import { regions } from './regions.js';
import { sitesTable } from './tables.js';

export const sites = defineKind({
  name: 'sites',
  table: sitesTable,
  visibleTo: (viewer) => viewer.sees(regions, sitesTable.regionId),
  present: (site) => site,
});

export const siteHandlers = {
  listSites: list({ of: sites }),

  // Because of `x-ref`, a region that the caller cannot see gets 422.
  createSite: write({
    locks: ({ body }) => sites.create(body.id),
    apply: ({ body }, blank) => ({ ...blank, regionId: body.regionId, name: body.name }),
  }),

  // Pawl refuses this while an inspection refers to the site.
  deleteSite: write({
    locks: ({ params }) => sites.byId(params.siteId),
    apply: () => null,
  }),
} satisfies Handlers<operations>;
