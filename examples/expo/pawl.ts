import { contract } from 'pawl/contract';
import { householdEffects } from 'pawl/effects/household';
import { createOfflineClient } from 'pawl/offline';
import { expoStorage } from 'pawl/offline/expo';

export const pawl = createOfflineClient({
  baseUrl: process.env.EXPO_PUBLIC_PAWL_URL ?? 'http://127.0.0.1:3000',
  contract,
  effects: householdEffects,
  replicas: ['lists', 'items'],
  storage: expoStorage(),
});
