import type { Client, components } from 'pawl/client';
import { useCallback, useState } from 'react';
import { AdminDialog } from '../session/admin-dialog.js';
import { DialogButton } from '../ui/button.js';
import { Check, TextArea } from '../ui/fields.js';
import { formatTime, inWords } from '../ui/format.js';
import { RowText } from '../ui/rows.js';
import { useUsers } from '../ui/users.js';
import { ServerList } from './server-list.js';

type ReviewItem = components['schemas']['ReviewItem'];

/** What the item holds, such as a refused or handed-in write, so that an admin can enter it again. */
function Payload({ item, open }: { item: ReviewItem; open?: boolean }) {
  if (Object.keys(item.data).length === 0) return null;
  return (
    <details className="payload" open={open}>
      <summary>Details</summary>
      <pre>{JSON.stringify(item.data, null, 2)}</pre>
    </details>
  );
}

function ResolveDialog({ item, onResolved }: { item: ReviewItem; onResolved(): void }) {
  const params = { path: { reviewItemId: item.id } };
  return (
    <AdminDialog
      title={inWords(item.type)}
      submit="Resolve"
      onSubmit={(api, values) => {
        const body = { resolution: values.text('resolution') || undefined };
        return api
          .POST('/review-items/{reviewItemId}/resolve', { params, body })
          .finally(onResolved);
      }}
    >
      <p>{item.detail}</p>
      <Payload item={item} open />
      <TextArea
        label="What was done"
        hint="Resolving moves no money."
        name="resolution"
        maxLength={2000}
      />
    </AdminDialog>
  );
}

export function Reviews({ api }: { api: Client }) {
  const [status, setStatus] = useState<'open' | 'resolved'>('open');
  const { nameOf } = useUsers();
  const read = useCallback(
    (query: { cursor?: string }) =>
      api.GET('/review-items', { params: { query: { ...query, status } } }),
    [api, status],
  );
  return (
    <ServerList
      title="Review items"
      whenEmpty={
        status === 'open'
          ? 'Nothing needs a look. A shortfall on a card, say, would show here.'
          : 'None has been resolved.'
      }
      read={read}
      actions={
        <Check
          label="Resolved"
          onChange={({ target }) => setStatus(target.checked ? 'resolved' : 'open')}
        />
      }
    >
      {(item, reload) => (
        <>
          <div className="row-text">
            <RowText
              details={[
                formatTime(item.createdAt),
                typeof item.data.userId === 'string' && nameOf(item.data.userId),
                item.detail,
                item.resolution,
              ]}
            >
              {inWords(item.type)}
            </RowText>
            <Payload item={item} />
          </div>
          {!item.resolvedAt && (
            <DialogButton dialog={<ResolveDialog item={item} onResolved={reload} />}>
              Resolve
            </DialogButton>
          )}
        </>
      )}
    </ServerList>
  );
}
