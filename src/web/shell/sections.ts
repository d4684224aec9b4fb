import { useQuery } from 'pawl/react';
import { type ComponentType, lazy } from 'react';
import { pawl } from '../pawl.js';
import { useIsAdmin } from '../session/rights.js';
import type { IconName } from '../ui/icon.js';

export interface Section {
  name: string;
  icon: IconName;
  tabs: readonly string[];
  Screen: ComponentType<{ tab: string | undefined }>;
}

const roadbook: Section = {
  name: 'Roadbook',
  icon: 'route',
  tabs: [],
  Screen: lazy(() => import('../roadbook/roadbook.js')),
};
const household: Section = {
  name: 'Household',
  icon: 'home',
  tabs: ['Lists', 'Week', 'Meals', 'Rewards'],
  Screen: lazy(() => import('../household/household.js')),
};
const till: Section = {
  name: 'Till',
  icon: 'till',
  tabs: ['Sell', 'Returns', 'Cards'],
  Screen: lazy(() => import('../till/till.js')),
};
const admin: Section = {
  name: 'Admin',
  icon: 'shield',
  tabs: ['Members', 'Devices', 'Reviews', 'Audit'],
  Screen: lazy(() => import('../admin/admin.js')),
};
const sync: Section = {
  name: 'Sync',
  icon: 'sync',
  tabs: [],
  Screen: lazy(() => import('./sync-screen.js')),
};

/** A module that is switched off, or closed to the user's role, fills no replica, so the device knows even offline. */
export function useSections(): [Section, ...Section[]] {
  const shown = [
    useQuery(pawl, 'trips').asOf && roadbook,
    useQuery(pawl, 'lists').asOf && household,
    useQuery(pawl, 'legalEntities').asOf && till,
    useIsAdmin() && admin,
    sync,
  ];
  return shown.filter(Boolean) as [Section, ...Section[]];
}
