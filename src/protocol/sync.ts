import type { Cap } from './caps.js';
import type { components } from './generated/kernel.js';

export type WriteKind = 'guarded' | 'create' | 'merge' | 'set' | 'verdict';

/** An operation's `x-offline`, with defaults filled in and durations in milliseconds. */
export interface OfflinePolicy {
  kind: WriteKind;
  version: number;
  retentionMs: number;
  cap?: Cap;
  /** Each refusal of it raises a review item. */
  money?: true;
}

/** An operation's `x-replica`. Without `window` it holds rows of any age. */
export interface ReplicaPolicy {
  of: string;
  window?: { field: string; ageMs: number };
  limit: number;
  scope?: string;
}

/** Authenticated with each sealed part of a parcel, so that no other sealed value passes for one. */
export const parcelLabel = 'hand-in';

type Schemas = components['schemas'];

export type PushMutation = Schemas['PushMutation'];
export type PushRequest = Schemas['PushRequest'];
export type PushResult = Schemas['PushResult'];
export type PushResponse = Schemas['PushResponse'];
export type ReplicaPage = Schemas['ReplicaPage'];
