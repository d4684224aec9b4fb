import {
  defineJob,
  defineKind,
  type Handlers,
  increment,
  list,
  mergePatch,
  read,
  violation,
  write,
} from 'pawl/server';
import type { operations } from './generated/schema.js';
import { answered, requireStatus, started, submitted } from './questions.js';
import { sites } from './sites.js';
import { inspectionsTable } from './tables.js';

export const inspections = defineKind({
  name: 'inspections',
  table: inspectionsTable,
  visibleTo: (viewer) => viewer.sees(sites, inspectionsTable.siteId),
  present: (inspection) => inspection,
});

export const announceApproval = defineJob<{ inspectionId: string }>('announceApproval');

export const inspectionHandlers = {
  listInspections: list({ of: inspections }),

  getInspection: read({ record: ({ params }) => inspections.read(params.inspectionId) }),

  createInspection: write({
    locks: ({ body }) => inspections.create(body.id),
    apply: ({ body: { siteId, title, dueOn, questions }, actor }, blank) => ({
      ...blank,
      ...started(questions, actor.userId),
      siteId,
      title,
      dueOn,
    }),
  }),

  updateInspection: write({
    locks: ({ params }) => inspections.byId(params.inspectionId),
    apply({ body }, inspection) {
      requireStatus(inspection, 'open');
      return mergePatch(inspection, body);
    },
  }),

  answerQuestion: write({
    locks: ({ params }) => inspections.byId(params.inspectionId),
    apply: ({ params, body }, inspection) => answered(inspection, params.key, body),
  }),

  submitInspection: write({
    locks: ({ params }) => inspections.byId(params.inspectionId),
    apply: (_, inspection) => increment(submitted(inspection)),
  }),

  // Answers change only while it is open, and each change of status moves the version.
  // So `If-Match` ensures that the supervisor approves the answers that they read.
  approveInspection: write({
    locks: ({ params }) => inspections.byId(params.inspectionId),
    apply({ actor }, inspection, unit) {
      requireStatus(inspection, 'submitted');
      if (inspection.inspectorId === actor.userId)
        throw violation('own_inspection', 'Another supervisor must approve your inspection.');
      unit.enqueue(announceApproval, { inspectionId: inspection.id });
      return increment({ ...inspection, status: 'approved', approverId: actor.userId });
    },
  }),

  reopenInspection: write({
    locks: ({ params }) => inspections.byId(params.inspectionId),
    apply(_, inspection) {
      requireStatus(inspection, 'submitted');
      return increment({ ...inspection, status: 'open' });
    },
  }),
} satisfies Handlers<operations>;
