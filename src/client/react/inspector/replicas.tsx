import type { ApiTypes, OfflineClient } from '../../offline/index.js';
import { useQuery } from '../index.js';
import { Time } from './time.js';

interface Props<Api extends ApiTypes> {
  client: OfflineClient<Api>;
}

function Replica<Api extends ApiTypes>({
  client,
  name,
}: Props<Api> & { name: keyof Api['replicas'] & string }) {
  const { rows, asOf, pending, truncated } = useQuery(client, name);
  return (
    <tr>
      <th scope="row">
        <code>{name}</code> {pending && <span className="pawl-count">pending</span>}
        {truncated && <span className="pawl-count">at its limit</span>}
      </th>
      <td>{rows.length}</td>
      <td>{asOf ? <Time at={asOf} /> : 'Not held'}</td>
    </tr>
  );
}

export function Replicas<Api extends ApiTypes>({ client }: Props<Api>) {
  return (
    <section aria-label="Replicas">
      <h2>Replicas</h2>
      <table>
        <thead>
          <tr>
            <th scope="col">Name</th>
            <th scope="col">Rows</th>
            <th scope="col">As of</th>
          </tr>
        </thead>
        <tbody>
          {client.replicas.map((name) => (
            <Replica key={name} client={client} name={name} />
          ))}
        </tbody>
      </table>
    </section>
  );
}
