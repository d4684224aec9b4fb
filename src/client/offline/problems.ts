import type { Cap, Problem } from '../../protocol/index.js';

/** The status of each problem that the client reports without asking the server. */
const statuses = {
  invalid_if_match: 400,
  locked: 401,
  not_found: 404,
  validation_failed: 422,
  blocked: 422,
  offline_cap_reached: 422,
  precondition_required: 428,
  offline_unavailable: 503,
  verdict_pending: 504,
};

export const problemType = 'urn:pawl:problem:';

export const localProblem = (code: keyof typeof statuses, detail: string): Problem => ({
  type: problemType + code,
  title: 'Refused on this device',
  status: statuses[code],
  code,
  detail,
});

export const locked = () => localProblem('locked', 'This device is locked. Sign in first.');

export const unavailable = (what: string, more = '') =>
  localProblem('offline_unavailable', `${what} needs the server, which is out of reach.${more}`);

export const blocked = () =>
  localProblem('blocked', 'A write that this one builds on was refused or cancelled.');

export const notRefused = () =>
  localProblem(
    'not_found',
    'No such write is in the refused list. Another tab may have dealt with it.',
  );

export const stillQueued = () =>
  localProblem(
    'verdict_pending',
    'The server has not answered, and this device may not accept the write by itself. The write is still queued: await its `verdict`, and do not make it again.',
  );

export const capReached = ({ count, amount, windowMs }: Cap) =>
  localProblem(
    'offline_cap_reached',
    `Without the server, this device may do this ${count} times and for ${amount} in ${windowMs / 60_000} minutes.`,
  );
