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
  private readonly records = new Map<string, Versioned>();

  constructor(private readonly onMove: (record: Versioned) => void) {}

  get(id: string): Versioned | undefined {
    return this.records.get(id.toLowerCase());
  }

  /**
   * Returns the record to hand to the app. For an answer that arrives late, that is the pinned one:
   * old data under a new pin would let an edit overwrite what its author never saw.
   */
  offer(record: Versioned): Versioned {
    const pinned = this.get(record.id);
    if (pinned && pinned.version > record.version) return structuredClone(pinned);
    // A copy, because the app may edit its own in place.
    this.records.set(record.id, structuredClone(record));
    if (JSON.stringify(pinned) !== JSON.stringify(record)) this.onMove(record);
    return record;
  }

  forget(id: string): void {
    this.records.delete(id.toLowerCase());
  }
}
