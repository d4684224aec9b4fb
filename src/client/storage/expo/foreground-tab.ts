import { AppState } from 'react-native';
import type { Tabs } from '../tabs.js';

/** An app is its own only tab. It starts afresh each time that it comes to the front. */
export const foregroundTab: Tabs = ({ onLead, onCommit }) => {
  onLead(true);
  const subscription = AppState.addEventListener('change', (state) => {
    if (state !== 'active') return;
    // Timers stood still in the background, so a wipe may be due.
    onCommit();
    // The event stream may be dead without a sign of it. A new leader opens another, and syncs.
    onLead(false);
    onLead(true);
  });
  return { announce() {}, leave: () => subscription.remove() };
};
