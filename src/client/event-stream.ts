import { createParser } from 'eventsource-parser';
import { heartbeatMs, type ServerEvent } from '../protocol/index.js';
import { backOffMs } from './back-off.js';
import { realSchedule, type Schedule } from './timers.js';

/**
 * The server's first event comes at once, so a longer wait means that a proxy buffers the stream.
 */
const firstEventMs = 5000;
const silenceMs = 2.5 * heartbeatMs;
/** A stream that ends sooner counts as a failure, even if it had opened. */
const healthyMs = 10_000;

export interface FollowOptions {
  open(signal: AbortSignal): Promise<Response>;
  /** `first` marks the event that opens a stream, before which others may have been missed. */
  onEvent(event: ServerEvent, first: boolean): void;
  /**
   * Called after each failed attempt, with the answer if there was one. It is the moment to poll.
   */
  onDown(response: Response | undefined): void;
  schedule?: Schedule;
  random?(): number;
}

/** Keeps an event stream open, and backs off while it fails. Returns the function that stops it. */
export function followEvents({
  open,
  onEvent,
  onDown,
  schedule = realSchedule,
  random,
}: FollowOptions): () => void {
  let failures = 0;
  let stop = () => {};

  async function attempt() {
    const abort = new AbortController();
    let [first, stopped] = [true, false];
    let response: Response | undefined;
    let cancelSilence = schedule(() => abort.abort(), firstEventMs);
    const cancelHealthy = schedule(() => {
      failures = 0;
    }, healthyMs);
    stop = () => {
      stopped = true;
      abort.abort();
    };
    const parser = createParser({
      onEvent({ data }) {
        onEvent(JSON.parse(data), first);
        first = false;
      },
    });
    const write = (text: string) => {
      parser.feed(text);
      if (first) return;
      cancelSilence();
      cancelSilence = schedule(() => abort.abort(), silenceMs);
    };
    try {
      response = await open(abort.signal);
      if (response.ok && response.headers.get('content-type')?.startsWith('text/event-stream')) {
        const text = response.body?.pipeThrough(new TextDecoderStream());
        await text?.pipeTo(new WritableStream({ write }), { signal: abort.signal });
      }
    } catch {
      // However the stream ended, the next steps are the same: poll, wait, and try again.
    }
    cancelSilence();
    cancelHealthy();
    abort.abort();
    if (stopped) return;
    stop = schedule(attempt, backOffMs(++failures, random));
    onDown(response);
  }

  void attempt();
  return () => stop();
}
