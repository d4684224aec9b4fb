import type { ApiTypes, OfflineClient } from '../../offline/index.js';
import type { NetworkSwitch } from './network-switch.js';
import { OfflineSwitch } from './offline-switch.js';
import { Replicas } from './replicas.js';
import { Summary } from './summary.js';
import { Outbox, Refused } from './writes.js';

interface Props<Api extends ApiTypes> {
  client: OfflineClient<Api>;
  /** The switch whose `fetch` the client uses. Without one, being offline cannot be simulated. */
  network?: NetworkSwitch;
}

/** Shows what a client holds and waits for. Its styles are in `pawl/react/inspector.css`. */
export function SyncInspector<Api extends ApiTypes>({ client, network }: Props<Api>) {
  return (
    <div className="pawl-inspector">
      <section>
        <header>
          <h2>This device</h2>
          <button type="button" onClick={() => client.sync()}>
            Sync now
          </button>
          {network && <OfflineSwitch network={network} />}
        </header>
        <Summary client={client} />
      </section>
      <Outbox client={client} />
      <Refused client={client} />
      <Replicas client={client} />
    </div>
  );
}
