/** Every problem that the kernel answers with: its status and title. Modules add 422s of their own. */
export const problemCatalogue = {
  bad_request: [400, 'Bad request'],
  malformed_json: [400, 'The body is not JSON'],
  invalid_if_match: [400, 'If-Match is malformed'],
  unversioned_target: [400, 'The target has no version'],
  unauthenticated: [401, 'Sign-in needed'],
  invalid_credentials: [401, 'Wrong email or password'],
  token_expired: [401, 'The token has expired'],
  device_revoked: [401, 'The device is revoked'],
  user_disabled: [401, "The device's user is disabled"],
  forbidden: [403, 'Not allowed'],
  out_of_scope: [403, 'Outside the scope of this device'],
  signup_closed: [403, 'Sign-up is closed'],
  not_found: [404, 'Not found'],
  method_not_allowed: [405, 'Method not allowed'],
  already_exists: [409, 'Already exists'],
  field_conflict: [409, 'Someone else has changed the field'],
  lock_timeout: [409, 'The record is busy'],
  sequence_gap: [409, 'The push skips a sequence number'],
  sequence_reused: [409, 'The push reuses a sequence number'],
  version_mismatch: [412, 'The record has changed'],
  precondition_failed: [412, 'If-None-Match rules the write out'],
  body_too_large: [413, 'The body is too large'],
  unsupported_media_type: [415, 'Unsupported media type'],
  validation_failed: [422, 'Invalid input'],
  invalid_id: [422, 'The id is not a UUIDv7'],
  id_taken: [422, 'The id is taken'],
  unknown_reference: [422, 'A referenced record does not exist'],
  still_referenced: [422, 'Other records refer to this one'],
  unknown_operation: [422, 'The operation cannot be queued'],
  unsupported_operation_version: [422, 'The operation version is not supported'],
  mutation_expired: [422, 'The mutation is past its retention'],
  blocked: [422, 'A mutation that this one builds on was refused'],
  offline_cap_reached: [422, 'The offline cap is reached'],
  refused_before: [422, 'This mutation was refused when it was first sent'],
  handed_in: [422, 'The mutation was handed in for review'],
  handler_failed: [422, 'The server cannot apply this mutation'],
  service_failed: [422, 'A service that the mutation needs stayed out of reach'],
  answer_too_large: [422, 'The answer is too large for a tool'],
  precondition_required: [428, 'If-Match is required'],
  rate_limited: [429, 'Too many requests'],
  internal_error: [500, 'Internal error'],
  service_unavailable: [503, 'Temporarily unavailable'],
} as const;

export type ProblemCode = keyof typeof problemCatalogue;

export interface FieldError {
  /** A JSON pointer into the body, or `/name` for a query parameter. */
  pointer: string;
  detail: string;
}

/** A field that a merge changes, and that someone else has changed since its author saw it. */
export interface FieldConflict {
  pointer: string;
  yours: unknown;
  theirs: unknown;
}

export interface ProblemExtras {
  conflicts?: FieldConflict[];
  errors?: FieldError[];
  currentVersion?: number;
  lastAcknowledgedSeq?: number;
  retryAfterSeconds?: number;
  /** The device's user is disabled, and the server still takes its unsent writes for review. */
  handIn?: boolean;
}

/** An RFC 9457 problem document. */
export interface Problem extends ProblemExtras {
  type: string;
  title: string;
  status: number;
  code: string;
  detail: string;
}

/** Thrown to refuse a request. Any other error is a crash. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

const typeOf = (code: string) => `urn:pawl:problem:${code}`;

export function problem(code: ProblemCode, detail: string, extras?: ProblemExtras): Problem {
  const [status, title] = problemCatalogue[code];
  return { type: typeOf(code), title, status, code, detail, ...extras };
}

export function refusal(code: ProblemCode, detail: string, extras?: ProblemExtras): Refusal {
  return new Refusal(problem(code, detail, extras));
}

/** A 422 from a domain rule. `pointer` names the field at fault; the default is the whole body. */
export function violation(code: string, detail: string, pointer = ''): Refusal {
  const title = 'A rule refuses this';
  const errors = [{ pointer, detail }];
  return new Refusal({ type: typeOf(code), title, status: 422, code, detail, errors });
}

/** Names nothing, so that a foreign record and a missing one give the same bytes. */
export const notFound = () => refusal('not_found', 'There is no such record.');
