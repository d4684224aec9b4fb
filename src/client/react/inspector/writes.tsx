import type { ReactNode } from 'react';
import type { OfflineClient, QueuedWrite } from '../../offline/index.js';
import { usePendingWrites, useRefusals } from '../index.js';
import { Time } from './time.js';

interface Props {
  client: Pick<OfflineClient, 'subscribe' | 'pending' | 'refused' | 'cancel' | 'dismiss'>;
}

/** A backlog may hold many thousands of writes. */
const mostShown = 50;

function WriteList<Write extends QueuedWrite>(props: {
  title: string;
  whenEmpty: string;
  writes: readonly Write[];
  children(write: Write): ReactNode;
}) {
  const { title, whenEmpty, writes, children } = props;
  return (
    <section aria-label={title}>
      <h2>
        {title} <span className="pawl-count">{writes.length}</span>
      </h2>
      {writes.length === 0 && <p className="pawl-quiet">{whenEmpty}</p>}
      <ol>
        {writes.slice(0, mostShown).map((write) => (
          <li key={write.mutationId}>
            <details>
              <summary>
                <code>{write.operationId}</code> <Time at={write.madeAt} />
              </summary>
              <pre>{JSON.stringify({ params: write.params, body: write.body }, null, 2)}</pre>
            </details>
            {children(write)}
          </li>
        ))}
      </ol>
      {writes.length > mostShown && (
        <p className="pawl-quiet">And {writes.length - mostShown} more.</p>
      )}
    </section>
  );
}

export function Outbox({ client }: Props) {
  const writes = usePendingWrites(client);
  return (
    <WriteList title="Outbox" whenEmpty="Nothing waits to be sent." writes={writes}>
      {({ mutationId, sent, offline }) => (
        <>
          {offline && <span className="pawl-quiet">Counts toward its cap</span>}
          {sent ? (
            <span className="pawl-quiet">Sent, no answer yet</span>
          ) : (
            <button type="button" onClick={() => client.cancel(mutationId)}>
              Cancel
            </button>
          )}
        </>
      )}
    </WriteList>
  );
}

export function Refused({ client }: Props) {
  const writes = useRefusals(client);
  return (
    <WriteList title="Refused" whenEmpty="The server has refused nothing." writes={writes}>
      {({ mutationId, problem, dependents }) => (
        <>
          <button type="button" onClick={() => client.dismiss(mutationId)}>
            Dismiss
          </button>
          <p className="pawl-reason">
            <code>
              {problem.status} {problem.code}
            </code>{' '}
            {problem.detail}
            {dependents.length > 0 && ` Later writes that built on it: ${dependents.length}.`}
          </p>
        </>
      )}
    </WriteList>
  );
}
