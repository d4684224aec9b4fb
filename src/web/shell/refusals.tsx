import type { RefusedWrite } from 'pawl/offline';
import { useRefusals } from 'pawl/react';
import { pawl, type Row } from '../pawl.js';
import { Button } from '../ui/button.js';
import { counted, inWords } from '../ui/format.js';
import { explain } from '../ui/problems.js';
import { useAttempt } from '../ui/toasts.js';
import { hrefOf } from './route.js';

const mostShown = 3;

/** The edit may have been made far down the page. */
const bringIntoView = (element: HTMLElement | null) =>
  element?.scrollIntoView({ block: 'nearest' });

/** The API's stages are days on every screen. */
const actionOf = ({ operationId }: RefusedWrite) =>
  inWords(operationId).toLowerCase().replace('stage', 'day');

function dayOf({ params, current }: RefusedWrite) {
  const stage = (current as Row<'trips'> | undefined)?.stages?.find(
    ({ id }) => id === params.stageId,
  );
  return stage ? [`Day ${stage.dayNumber}`] : [];
}

/** What the user had typed, so that they can type it again. Ids would tell them nothing. */
const entered = ({ body }: RefusedWrite) =>
  Object.entries(body ?? {})
    .filter(([field, value]) => !/^id$|Id$/.test(field) && value !== null)
    .filter(([, value]) => typeof value !== 'object')
    .map(([field, value]) => `${inWords(field)}: ${value}`);

/** A refused write is never sent again by the app: only its user knows whether it still makes sense. */
export function Refusals() {
  const refused = useRefusals(pawl);
  const attempt = useAttempt();
  return (
    <>
      {refused.slice(0, mostShown).map((write) => {
        const name = write.current?.title ?? write.current?.name;
        return (
          <div
            key={write.mutationId}
            ref={bringIntoView}
            className="notice"
            data-tone="bad"
            role="alert"
          >
            <div>
              <strong>
                Not saved: {actionOf(write)}
                {typeof name === 'string' && ` in “${name}”`}.
              </strong>{' '}
              {write.resent && 'The server lost it after saving it, and cannot save it again. '}
              {explain(write.problem)}
              <small>{[...dayOf(write), ...entered(write)].join(' · ')}</small>
            </div>
            <Button onClick={() => attempt(() => pawl.dismiss(write.mutationId))}>Dismiss</Button>
          </div>
        );
      })}
      {refused.length > mostShown && (
        <a href={hrefOf('Sync')}>See all {counted(refused.length, 'refused change')}</a>
      )}
    </>
  );
}
