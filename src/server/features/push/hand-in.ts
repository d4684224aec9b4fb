import { problem } from '../../../protocol/index.js';
import type { Pushed } from './pushed.js';
import { storable } from './review-items.js';

/** The outcome of each mutation that a disabled user's device sends. */
export const handedIn = problem(
  'handed_in',
  'Its user was disabled, so it was not applied. An admin will review it.',
);

/** The most that one device's hand-in may make the server store. */
export const mostHandInBytes = 50_000_000;

/** What a review item and an outcome take beside the mutation itself. */
const overheadBytes = 1000;

/** The size of a device's hand-in with one more mutation. */
export const bytesWith = ({ received }: Pushed, bytesSoFar: number | null) =>
  (bytesSoFar ?? 0) + overheadBytes + Buffer.byteLength(JSON.stringify(storable(received)));
