import { type Actor, can, requirePermission, type Viewer } from 'pawl/server';
import { test } from 'vitest';
import '../../src/generated/roles.js';

declare const actor: Actor;
declare const viewer: Viewer;

test('only declared roles and permissions compile', () => {
  can(actor, 'points:set');
  viewer.can('pawl:users');
  void (actor.role === 'cashier');
  // @ts-expect-error
  can(actor, 'points:sett');
  // @ts-expect-error
  requirePermission(actor, 'cashier');
  // @ts-expect-error
  viewer.can('till');
  // @ts-expect-error
  void (actor.role === 'casheer');
});
