import { useQuery } from 'pawl/react';
import { pawl, type Row } from '../pawl.js';
import { useCan } from '../session/rights.js';
import { Button, DialogButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { useDialog } from '../ui/dialog.js';
import { counted, formatTime } from '../ui/format.js';
import { IconButton } from '../ui/icon.js';
import { Pending } from '../ui/marks.js';
import { Rows, RowText } from '../ui/rows.js';
import { useAttempt } from '../ui/toasts.js';
import { Toolbar } from '../ui/toolbar.js';
import { useUsers } from '../ui/users.js';
import { RewardDialog } from './reward-dialog.js';

function RewardRow({ reward, editable }: { reward: Row<'rewards'>; editable: boolean }) {
  const [open, attempt] = [useDialog(), useAttempt()];
  const { id: rewardId, title, cost } = reward;
  // With `maxCost`, a queued claim is refused if the price has risen meanwhile.
  const claim = () => pawl.POST('/claims', { body: { rewardId, maxCost: cost } });
  const remove = () => pawl.DELETE('/rewards/{rewardId}', { params: { path: { rewardId } } });
  return (
    <>
      <RowText details={[counted(cost, 'point')]}>
        {title} <Pending row={reward} />
      </RowText>
      <div className="row-actions">
        <Button aria-label={`Claim ${title}`} onClick={() => attempt(claim)}>
          Claim
        </Button>
        {editable && (
          <>
            <IconButton
              icon="edit"
              label={`Edit ${title}`}
              onClick={() => open(<RewardDialog reward={reward} />)}
            />
            <IconButton icon="bin" label={`Delete ${title}`} onClick={() => attempt(remove)} />
          </>
        )}
      </div>
    </>
  );
}

export function Rewards() {
  const rewards = useQuery(pawl, 'rewards', { sort: 'cost' });
  const balances = useQuery(pawl, 'pointBalances', { sort: 'points', descending: true });
  const claims = useQuery(pawl, 'claims', { descending: true });
  const editable = useCan('points:set');
  const { nameOf } = useUsers();
  return (
    <>
      <Toolbar reads={[rewards, balances, claims]} />
      <div className="columns">
        <Card
          title="Rewards"
          actions={editable && <DialogButton dialog={<RewardDialog />}>New reward</DialogButton>}
        >
          <Rows
            rows={rewards.rows}
            whenEmpty={`No rewards yet.${editable ? ' Add something to save points for.' : ''}`}
          >
            {(reward) => <RewardRow reward={reward} editable={editable} />}
          </Rows>
        </Card>
        <div className="stack">
          <Card title="Points">
            <Rows rows={balances.rows} whenEmpty="Completing an item with points earns them.">
              {(balance) => (
                <>
                  <RowText>
                    {nameOf(balance.id)} <Pending row={balance} />
                  </RowText>
                  <strong>{counted(balance.points, 'point')}</strong>
                </>
              )}
            </Rows>
          </Card>
          <Card title="Claims">
            <Rows rows={claims.rows} whenEmpty="Nothing has been claimed.">
              {(claim) => (
                <RowText
                  details={[
                    nameOf(claim.userId),
                    counted(claim.cost, 'point'),
                    formatTime(claim.createdAt),
                  ]}
                >
                  {claim.title} <Pending row={claim} />
                </RowText>
              )}
            </Rows>
          </Card>
        </div>
      </div>
    </>
  );
}
