/** A whole record with a version, as the server serves it. */
export interface Versioned {
  id: string;
  version: number;
}

export const isVersioned = (body: unknown): body is Versioned =>
  typeof (body as Versioned | undefined)?.id === 'string' &&
  typeof (body as Versioned).version === 'number';

/**
 * The newest version of each record that the app was handed, together with the data that it
 * describes.
 */
export class Pins {
  /** Counts the records that were pinned. A caller notes it before a request, for `offer`. */
  count = 0;
  private readonly records = new Map<string, { record: Versioned; count: number }>();

  constructor(private readonly onMove: (record: Versioned) => void) {}

  get(id: string): Versioned | undefined {
    return this.records.get(id.toLowerCase())?.record;
  }

  /**
   * Returns the record to hand to the app. For an answer that arrives late, that is the pinned one:
   * old data under a new pin would let an edit overwrite what its author never saw.
   *
   * An answer cannot be late if it was requested after the pin was set. If its version is lower, the
   * server has lost commits, and the pin follows it.
   */
  offer(record: Versioned, countAtRequest: number): Versioned {
    const { record: pinned, count = 0 } = this.records.get(record.id) ?? {};
    if (pinned && pinned.version > record.version && count > countAtRequest)
      return structuredClone(pinned);
    // A copy, because the app may edit its own in place.
    this.records.set(record.id, { record: structuredClone(record), count: ++this.count });
    if (JSON.stringify(pinned) !== JSON.stringify(record)) this.onMove(record);
    return record;
  }

  forget(id: string): void {
    this.records.delete(id.toLowerCase());
  }
}
