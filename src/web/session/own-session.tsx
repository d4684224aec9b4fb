import { type Client, createClient } from 'pawl/client';
import { useStatus } from 'pawl/react';
import { createContext, type ReactNode, useContext, useEffect, useState } from 'react';
import { baseUrl, network, pawl } from '../pawl.js';
import { must } from '../ui/problems.js';
import { administers } from './rights.js';

// A device's token never administers. That takes the user's own session, which is kept here, in
// memory: a reload or a lock ends it, and the app then asks for the password again.

interface OwnSession {
  api: Client | undefined;
  /** Signs the device in. */
  signIn(email: string, password: string, deviceName?: string): Promise<void>;
  /** Opens a session for the user who is signed in. */
  confirm(password: string): Promise<Client>;
}

const Context = createContext<OwnSession | undefined>(undefined);

export const useOwnSession = () => useContext(Context) as OwnSession;

const end = (api: Client) => void api.DELETE('/sessions/current').catch(() => {});

export function OwnSessionProvider({ children }: { children: ReactNode }) {
  const user = useStatus(pawl).identity?.user;
  const [own, setOwn] = useState<{ api: Client; userId: string }>();
  if (own && own.userId !== user?.id) setOwn(undefined);
  useEffect(() => own && (() => end(own.api)), [own]);

  async function send(request: Request) {
    // An answer in the browser's cache would outlast a lock.
    const response = await network.fetch(new Request(request, { cache: 'no-store' }));
    if (response.status === 401) setOwn(undefined);
    return response;
  }

  async function open(email: string, password: string) {
    const anyone = createClient({ baseUrl, fetch: network.fetch });
    const { data } = await must(anyone.POST('/sessions', { body: { email, password } }));
    const { token, user } = data;
    return { token, user, api: createClient({ baseUrl, token, fetch: send }) };
  }

  const session: OwnSession = {
    api: own?.api,
    async signIn(email, password, name) {
      const { token, user, api } = await open(email, password);
      const result = pawl.signIn({ getToken: () => token, device: name ? { name } : undefined });
      if ((await result).data && administers(user.role)) setOwn({ api, userId: user.id });
      else end(api);
      await must(result);
    },
    async confirm(password) {
      const opened = await open(user?.email ?? '', password);
      setOwn({ api: opened.api, userId: opened.user.id });
      return opened.api;
    },
  };
  return <Context value={session}>{children}</Context>;
}
