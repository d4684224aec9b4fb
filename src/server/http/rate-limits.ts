import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { refusal } from '../../protocol/index.js';
import type { Actor } from '../model/actor.js';

export interface RateLimitSettings {
  /** In 10 seconds, on one server. */
  requestsPerCredential: number;
  /** The same, for callers without a valid token. */
  requestsPerAddress: number;
  streamsPerCredential: number;
}

/** Short, so that a caller who runs into a limit is soon served again. */
const windowSeconds = 10;

function limiter(points: number, who: string) {
  const counts = new RateLimiterMemory({ points, duration: windowSeconds });
  const refuse = ({ msBeforeNext }: RateLimiterRes) => {
    throw refusal('rate_limited', `${who} may make ${points} requests in ${windowSeconds} s.`, {
      retryAfterSeconds: Math.max(1, Math.ceil(msBeforeNext / 1000)),
    });
  };
  return (key: string): Promise<unknown> => counts.consume(key).catch(refuse);
}

/** A token of an outside identity provider has no stored credential. */
const credentialOf = (actor: Actor) => actor.credentialId ?? actor.tenantId + actor.userId;

/** Counted in this process alone, so that they cost no round trip. Each throws a 429. */
export function createRateLimits(settings: RateLimitSettings) {
  const { requestsPerCredential, requestsPerAddress, streamsPerCredential } = settings;
  const perCredential = limiter(requestsPerCredential, 'One credential');
  const streams = new Map<string, number>();
  return {
    countCaller: (actor: Actor) => perCredential(credentialOf(actor)),
    countStranger: limiter(requestsPerAddress, 'Without a valid token, one address'),
    /** Gives the function to call when the stream has closed. */
    countStream(actor: Actor): () => void {
      const key = credentialOf(actor);
      const open = streams.get(key) ?? 0;
      if (open >= streamsPerCredential) {
        const detail = `One credential may hold ${streamsPerCredential} event streams. The sync stream follows every record in one.`;
        throw refusal('rate_limited', detail, { retryAfterSeconds: windowSeconds });
      }
      streams.set(key, open + 1);
      return () => {
        const left = (streams.get(key) ?? 1) - 1;
        if (left > 0) streams.set(key, left);
        else streams.delete(key);
      };
    },
  };
}
