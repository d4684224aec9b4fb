import { isNotNull, isNull } from 'drizzle-orm';
import type { operations } from '../../../protocol/generated/kernel.js';
import { notFound } from '../../../protocol/index.js';
import type { Operation } from '../../contract/operations.js';
import type { Secrets } from '../../contract/secrets.js';
import type { Engine } from '../../engine/context.js';
import { isAdmin } from '../../model/actor.js';
import type { Context } from '../../model/context.js';
import { action, type Handlers, list, read, write } from '../../model/handlers.js';
import { defineKind } from '../../model/kind.js';
import { kindNamed } from '../../model/kind-model.js';
import type { MayBrowse } from '../../model/permissions.js';
import type { PageSource } from '../lists/page.js';
import { reviewItems } from './tables.js';
import { auditLog, trailOf } from './trail-reads.js';

export const reviews = defineKind({
  name: 'reviewItems',
  table: reviewItems,
  visibleTo: (viewer) => viewer.isAdmin,
  present: ({ ordinal, updatedAt, ...shown }) => shown,
});

export async function sampleReview({ write }: Context): Promise<void> {
  const detail = 'A sample. Pawl raises items like this when an offline write needs a decision.';
  const empty = {
    recordId: null,
    deviceId: null,
    data: {},
    resolvedAt: null,
    resolvedBy: null,
    resolution: null,
  };
  await write({
    name: 'createSampleData',
    locks: reviews.createOnce('01900000-0000-7000-8000-00000000a004'),
    apply: (blank) =>
      blank && { ...blank, ...empty, type: 'sample', detail, operation: 'createSampleData' },
  });
}

interface AuditSource extends Engine {
  pages: PageSource;
  endpoints: readonly Operation[];
  secrets: Secrets;
  mayBrowse: MayBrowse;
}

const listing = ({ pages, endpoints, secrets }: AuditSource, operationId: string) => ({
  pages,
  secrets,
  operation: endpoints.find(({ builtInId }) => builtInId === operationId) as Operation,
});

export const auditHandlers = (engine: () => AuditSource): Handlers<operations> => ({
  getTrail: action(async ({ params, query, actor }) => {
    const { store, reader, mayBrowse } = engine();
    const kind = kindNamed(store.kinds, params.kind);
    // The trails of the kernel's own records are administration.
    const withheld = kind.builtIn
      ? !isAdmin(actor) || actor.via === 'device'
      : !mayBrowse(actor, kind);
    if (withheld || !(await reader(actor, { kind, id: params.recordId, mode: 'read' })))
      throw notFound();
    const request = { ...listing(engine(), 'getTrail'), actor, query };
    return trailOf(request, { kind, id: params.recordId });
  }),

  listAudit: action(({ query, actor }) =>
    auditLog({ ...listing(engine(), 'listAudit'), actor, query }, engine().store.kinds),
  ),

  listReviewItems: list({
    of: reviews,
    where: ({ query }) =>
      query.status && (query.status === 'open' ? isNull : isNotNull)(reviewItems.resolvedAt),
  }),

  getReviewItem: read({ record: ({ params }) => reviews.read(params.reviewItemId) }),

  resolveReviewItem: write({
    locks: ({ params }) => reviews.byId(params.reviewItemId),
    apply: ({ body, actor }, item, { now }) =>
      item.resolvedAt
        ? item
        : {
            ...item,
            resolvedAt: now,
            resolvedBy: actor.userId,
            resolution: body.resolution ?? null,
          },
  }),
});
