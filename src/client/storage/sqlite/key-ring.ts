import type { Bytes } from '../storage.js';

/** One text in the platform's secure store. */
export interface SecureItem {
  /** Returns null only if there is none. Rejects if the store cannot be read now. */
  get(): Promise<string | null>;
  set(text: string): Promise<void>;
  delete(): Promise<void>;
}

/** Keys in base64, by id. */
type Keys = Record<string, string>;

/**
 * The keys in the secure store. The database names the current one by its id. During a sign-in
 * there are two, so whichever the database names after a crash is there. They share one item,
 * because a secure store cannot list its items, and a forgotten key could never be deleted.
 */
export class KeyRing {
  /** The client reads the key every few seconds, and a secure store is slow. */
  private known: { id: string; key: Bytes } | undefined;

  constructor(private readonly item: SecureItem) {}

  private async keys(): Promise<Keys> {
    return JSON.parse((await this.item.get()) ?? '{}');
  }

  async get(id: string): Promise<Bytes | undefined> {
    if (this.known?.id === id) return this.known.key;
    const text = (await this.keys())[id];
    if (text === undefined) return undefined;
    this.known = { id, key: Uint8Array.from(atob(text), (char) => char.charCodeAt(0)) };
    return this.known.key;
  }

  /** Returns the new key's id. */
  async add(key: Bytes): Promise<string> {
    const id = crypto.randomUUID();
    const text = btoa(String.fromCharCode(...key));
    await this.item.set(JSON.stringify({ ...(await this.keys()), [id]: text }));
    return id;
  }

  /** Deletes every key but the one with this id. */
  async keepOnly(id: string | undefined): Promise<void> {
    this.known = undefined;
    if (id === undefined) return this.item.delete();
    const { [id]: kept, ...others } = await this.keys();
    if (Object.keys(others).length > 0) await this.item.set(JSON.stringify({ [id]: kept }));
  }
}
