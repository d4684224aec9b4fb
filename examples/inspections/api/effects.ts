import type { Effects } from 'pawl/offline';
import type { Api } from './generated/contract.js';
import { answered, started, submitted } from './questions.js';

/** What a device shows for its queued writes. Pass it to `createOfflineClient`. */
export const effects: Effects<Api> = {
  createInspection({ body, newId, userId, now }, local) {
    const fields = started(body.questions, userId);
    local.put('inspections', { ...body, ...fields, id: newId, version: 0, updatedAt: now });
  },
  answerQuestion({ params, body }, local) {
    const inspection = local.get('inspections', params.inspectionId);
    if (inspection) local.put('inspections', answered(inspection, params.key, body));
  },
  submitInspection({ params }, local) {
    const inspection = local.get('inspections', params.inspectionId);
    if (inspection) local.put('inspections', submitted(inspection));
  },
};
