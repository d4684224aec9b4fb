/**
 * Messages from the other tabs on the same storage. They are only hints: no data is lost if one is
 * missed.
 */
export interface TabListener {
  /** This tab is now, or is no longer, the one that talks to the server. */
  onLead(leading: boolean): void;
  /** Another tab has committed. */
  onCommit(): void;
  /** The network may be back. */
  onReconnect(): void;
}

export interface Membership {
  /** Tells the other tabs of a commit. */
  announce(): void;
  leave(): void;
}

export type Tabs = (listener: TabListener) => Membership;

export const soleTab: Tabs = ({ onLead }) => {
  onLead(true);
  return { announce() {}, leave() {} };
};
