import { Refusal } from '../../protocol/index.js';
import type { Endpoint } from '../contract/endpoints.js';
import { HandlerError } from '../model/handler-error.js';
import { claimsId, mayCreate } from '../model/refs.js';
import { createMutation, type Mutation, type MutationRequest } from './mutation.js';

type Call = Pick<
  MutationRequest,
  'spec' | 'input' | 'invalid' | 'ifMatch' | 'correlationId' | 'large' | 'presumed'
>;

/** A repeat adds nothing only because the client's id is taken by then. */
function checkNewId({ id: name, newIdField, offline }: Endpoint, { input, refs }: Mutation): void {
  if (!newIdField || (offline?.kind !== 'create' && offline?.kind !== 'verdict')) return;
  const id = (input.body as Record<string, unknown>)[newIdField];
  if (!id || refs.some((ref) => ref.id === id && (claimsId(ref) || mayCreate(ref)))) return;
  throw new HandlerError(
    `${name} must lock its body's ${newIdField} with create() or childId(), or a repeat would apply again.`,
  );
}

/** The mutation for a call of an operation, by REST or in a push. */
export function requestMutation(endpoint: Endpoint, call: Call): Mutation {
  try {
    const mutation = createMutation({
      name: endpoint.id,
      spec: call.spec,
      input: call.input,
      guard: endpoint.guarded ? 'guarded' : 'unguarded',
      correlationId: call.correlationId,
      ifMatch: call.ifMatch,
      invalid: call.invalid,
      references: call.invalid ? undefined : endpoint.referencesIn(call.input.body),
      large: call.large,
      presumed: call.presumed,
      queueable: !!endpoint.offline,
    });
    if (!call.invalid) checkNewId(endpoint, mutation);
    return mutation;
  } catch (error) {
    if (!(error instanceof Refusal) || call.invalid) throw error;
    return requestMutation(endpoint, { ...call, invalid: error.problem });
  }
}
