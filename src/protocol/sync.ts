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
  /** The version of its rows, by which an app chooses its upgrades. The default is 1. */
  version?: number;
}

/** The server takes 4 MiB, and the envelope needs a little. */
export const maxPushBytes = 4 * 1024 * 1024 - 100;

/** How deep the JSON of any request may nest. */
export const maxJsonDepth = 64;

/** What a device checks of a write before it queues it. */
export interface WriteInput {
  params?: Record<string, unknown>;
  body?: unknown;
  dependsOn?: string[];
}

/** What a device knows of a write's target. */
export interface DeviceView {
  row: Record<string, unknown> | null | undefined;
  /** All its own writes that it still has, oldest first. */
  earlier(): { mutation: Omit<PushMutation, 'seq'>; refusedAs?: string }[];
}

/** Authenticated with each sealed part of a parcel, so that no other sealed value passes for one. */
export const parcelLabel = 'hand-in';

type Schemas = components['schemas'];

export type PushMutation = Schemas['PushMutation'];
export type PushRequest = Schemas['PushRequest'];
export type PushResult = Schemas['PushResult'];
export type PushResponse = Schemas['PushResponse'];
export type ReplicaPage = Schemas['ReplicaPage'];
