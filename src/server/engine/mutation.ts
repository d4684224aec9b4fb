import { NIL } from 'uuid';
import { type IfMatch, type Problem, Refusal } from '../../protocol/index.js';
import type { Endpoint } from '../contract/endpoints.js';
import type { Fields } from '../db/table-map.js';
import { HandlerError } from '../model/handler-error.js';
import type { AnyInput, AnyWrite } from '../model/handlers.js';
import { claimsId, type Locks, mayCreate, mustExist, type Ref, refsIn } from '../model/refs.js';

/** Whether a write must, must not or (for the server's own code) may move its target's version. */
export type Guard = 'guarded' | 'unguarded' | 'own';

export interface MutationRequest {
  readonly name: string;
  readonly spec: AnyWrite;
  readonly input: AnyInput;
  readonly guard: Guard;
  readonly correlationId: string;
  /** The parsed header, or what is wrong with it. */
  readonly ifMatch?: IfMatch | Problem;
  readonly ifNoneMatch?: IfMatch | Problem;
  /** What is wrong with the input. It is answered only if no 404, 403 or bad If-Match outranks it. */
  readonly invalid?: Problem;
  /** Its operation has `x-offline`. */
  readonly queueable?: boolean;
  readonly seen?: Seen;
}

/** What the author of a merge saw of its target. The handler's `body` lacks it. */
export interface Seen {
  readonly values: Fields;
  readonly field: string;
  readonly endpoint: Endpoint;
}

/** One write as its caller asked for it. It never changes: what the retries learn is in an `Attempt`. */
export interface Mutation extends MutationRequest {
  readonly locks: Locks;
  /** The record that `If-Match` is about. */
  readonly target: Ref | undefined;
  /** Its locks, and the records that its body refers to. */
  readonly refs: readonly Ref[];
  /** Whether it runs its handler's `prepare`, and its `query`. */
  readonly prepares: boolean;
  readonly queries: boolean;
}

export const isInPath = (ref: Ref, { params }: AnyInput) => Object.values(params).includes(ref.id);

/** With an invalid body, only the path's records count: they decide whether it is a 404. */
function pathRefs({ spec, input }: MutationRequest): Ref[] {
  try {
    // Any id will do for a field of the body, whose refs are dropped here.
    const body = new Proxy({}, { get: () => NIL });
    return refsIn(spec.locks({ ...input, body })).filter(
      (ref) => mustExist(ref) && isInPath(ref, input),
    );
  } catch {
    return [];
  }
}

/** `references` are the records that the body's `x-ref` fields name. Throws what `locks` throws. */
export function createMutation(request: MutationRequest, references: Ref[] = []): Mutation {
  const { spec, input, invalid } = request;
  const locks = invalid ? {} : spec.locks(input);
  const refs = invalid ? pathRefs(request) : refsIn(locks);
  return {
    name: request.name,
    spec,
    input,
    guard: request.guard,
    correlationId: request.correlationId,
    ifMatch: request.ifMatch,
    ifNoneMatch: request.ifNoneMatch,
    invalid,
    queueable: request.queueable,
    seen: request.seen,
    locks,
    target: refs[0],
    refs: references.length > 0 ? references.concat(refs) : refs,
    prepares: !invalid && !!spec.prepare && (spec.prepareWhen?.(input) ?? true),
    queries: !invalid && !!spec.query && (spec.queryWhen?.(input) ?? true),
  };
}

/** A repeat adds nothing only because the client's id is taken by then. */
function checkNewId({ id: name, newIdField, offline }: Endpoint, { input, refs }: Mutation): void {
  if (!newIdField || (offline?.kind !== 'create' && offline?.kind !== 'verdict')) return;
  const id = (input.body as Record<string, unknown>)[newIdField];
  if (!id || refs.some((ref) => ref.id === id && (claimsId(ref) || mayCreate(ref)))) return;
  throw new HandlerError(
    `${name} must lock its body's ${newIdField} with create() or childId(), or a repeat would apply again.`,
  );
}

type Call = Pick<
  MutationRequest,
  'input' | 'invalid' | 'ifMatch' | 'ifNoneMatch' | 'correlationId'
>;

function splitSeen(endpoint: Endpoint, { input, invalid }: Call): { input: AnyInput; seen?: Seen } {
  const field = endpoint.seenField;
  if (!field || invalid) return { input };
  const { [field]: values, ...body } = input.body as Fields;
  return { input: { ...input, body }, seen: { values: values as Fields, field, endpoint } };
}

/** The mutation for a call of an operation, by REST or in a push. */
export function mutationFor(endpoint: Endpoint, call: Call): Mutation {
  const { invalid, ifMatch, ifNoneMatch, correlationId } = call;
  const { input, seen } = splitSeen(endpoint, call);
  try {
    const mutation = createMutation(
      {
        name: endpoint.id,
        spec: endpoint.handler.spec as AnyWrite,
        input,
        guard: endpoint.guarded ? 'guarded' : 'unguarded',
        correlationId,
        ifMatch,
        ifNoneMatch,
        invalid,
        queueable: !!endpoint.offline,
        seen,
      },
      invalid ? [] : endpoint.referencesIn(input.body),
    );
    if (!invalid) checkNewId(endpoint, mutation);
    return mutation;
  } catch (error) {
    if (!(error instanceof Refusal) || invalid) throw error;
    return mutationFor(endpoint, { ...call, invalid: error.problem });
  }
}
