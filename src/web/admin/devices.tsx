import type { Client, components } from 'pawl/client';
import { useStatus } from 'pawl/react';
import { useCallback } from 'react';
import { pawl } from '../pawl.js';
import { AdminDialog } from '../session/admin-dialog.js';
import { DialogButton } from '../ui/button.js';
import { counted, formatNumber, formatTime } from '../ui/format.js';
import { Badge } from '../ui/marks.js';
import { RowText } from '../ui/rows.js';
import { useUsers } from '../ui/users.js';
import { ServerList } from './server-list.js';

type Device = components['schemas']['Device'];

function RevokeDialog({ device, onRevoked }: { device: Device; onRevoked(): void }) {
  const params = { path: { deviceId: device.id } };
  return (
    <AdminDialog
      title={`Revoke ${device.name}?`}
      submit="Revoke"
      onSubmit={(api) => api.POST('/devices/{deviceId}/revoke', { params }).finally(onRevoked)}
      danger
    >
      <p>
        At its next contact it wipes its data and locks. Work that it has not sent is destroyed: it
        last reported {counted(device.lastBacklog ?? 0, 'unsent change')}, and may have made more
        since.
      </p>
    </AdminDialog>
  );
}

export function Devices({ api }: { api: Client }) {
  const ownId = useStatus(pawl).identity?.deviceId;
  const { nameOf } = useUsers();
  const read = useCallback(
    (query: { cursor?: string }) => api.GET('/devices', { params: { query } }),
    [api],
  );
  return (
    <ServerList title="Devices" whenEmpty="No device is enrolled." read={read}>
      {(device, reload) => (
        <>
          <RowText
            details={[
              nameOf(device.userId),
              // Names need not differ. A device shows its own id under Sync.
              `Id ends in ${device.id.slice(-6)}`,
              device.lastSyncAt ? `Synced ${formatTime(device.lastSyncAt)}` : 'Never synced',
              device.lastBacklog && counted(device.lastBacklog, 'unsent change'),
            ]}
          >
            {device.name} {device.id === ownId && <Badge tone="good">This device</Badge>}
            {device.disabledAt && <Badge>User disabled</Badge>}
          </RowText>
          <div className="row-actions device">
            <div className="figure">
              <strong>{formatNumber(device.lastAcknowledgedSeq)}</strong>{' '}
              <small>last acknowledged</small>
            </div>
            {device.revokedAt ? (
              <Badge tone="bad">Revoked</Badge>
            ) : (
              <DialogButton
                aria-label={`Revoke ${device.name}`}
                dialog={<RevokeDialog device={device} onRevoked={reload} />}
              >
                Revoke
              </DialogButton>
            )}
          </div>
        </>
      )}
    </ServerList>
  );
}
